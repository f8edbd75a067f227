/* nvJitLink under its plain names. The header spells each symbol with the toolkit release, which would tie the
 * bindings to that release. */
#define NVJITLINK_NO_INLINE
#define __nvJitLinkAddData_13_0 nvJitLinkAddData
#define __nvJitLinkAddFile_13_0 nvJitLinkAddFile
#define __nvJitLinkComplete_13_0 nvJitLinkComplete
#define __nvJitLinkCreate_13_0 nvJitLinkCreate
#define __nvJitLinkDestroy_13_0 nvJitLinkDestroy
#define __nvJitLinkGetErrorLogSize_13_0 nvJitLinkGetErrorLogSize
#define __nvJitLinkGetErrorLog_13_0 nvJitLinkGetErrorLog
#define __nvJitLinkGetInfoLogSize_13_0 nvJitLinkGetInfoLogSize
#define __nvJitLinkGetInfoLog_13_0 nvJitLinkGetInfoLog
#define __nvJitLinkGetLinkedCubinSize_13_0 nvJitLinkGetLinkedCubinSize
#define __nvJitLinkGetLinkedCubin_13_0 nvJitLinkGetLinkedCubin
#define __nvJitLinkGetLinkedPtxSize_13_0 nvJitLinkGetLinkedPtxSize
#define __nvJitLinkGetLinkedPtx_13_0 nvJitLinkGetLinkedPtx

#include <nvJitLink.h>
