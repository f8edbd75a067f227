__global__ void saxpy(int n, float a, const float* x, float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
}

__global__ void saxpy(int n, double a, const double* x, double* y) {}

#ifndef COUNT
#define COUNT int
#endif
__global__ void language(int* out, COUNT n, Step step) { *out = 2 + n * step.size; }
