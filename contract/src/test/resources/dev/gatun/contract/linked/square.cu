__device__ int plus_one(int x);

__device__ int square(int x) { return x * x; }
__device__ int never_called(int x) { return x - 99; }

extern "C" __global__ void first(int* x) { x[threadIdx.x] = plus_one(square(x[threadIdx.x])); }
