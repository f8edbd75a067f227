#include "include/base.h"

__kernel void k(__global int* out) { *out = BASE + EXTRA; }
