typedef int number;
__device__ int square(int x);
__device__ int plus_one(int x);

extern "C" __global__ void third(number* x) { x[threadIdx.x] = square(x[threadIdx.x]) + plus_one(x[threadIdx.x]); }
