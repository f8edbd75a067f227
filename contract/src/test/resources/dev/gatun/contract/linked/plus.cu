__device__ int square(int x);

__device__ int plus_one(int x) { return x + 1; }

extern "C" __global__ void second(int* x) { x[threadIdx.x] = square(plus_one(x[threadIdx.x])); }
