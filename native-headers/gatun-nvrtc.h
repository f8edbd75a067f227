/* NVRTC, the CUDA run-time compiler. */
#include <nvrtc.h>
