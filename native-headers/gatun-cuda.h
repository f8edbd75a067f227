/* The CUDA driver API. */
#include <cuda.h>

/* cuda.h 13 redirects these calls to symbols that 12.0 drivers lack. Every driver exports the older ones. */
#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);
CUresult cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id, CUgraph *graph,
                                   const CUgraphNode **dependencies, size_t *count);
