__kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
    int i = get_global_id(0);
    if (i < n) y[i] += a * x[i];
}

#ifndef COUNT
#define COUNT int
#endif
__kernel void language(__global int* out, COUNT n, Step step) { *out = 1 + n * step.size; }
