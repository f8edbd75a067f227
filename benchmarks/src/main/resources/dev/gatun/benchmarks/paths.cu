// Each launch adds 1 to its elements, which the images hold too.
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
struct alignas(64) CUtensorMap { unsigned long long opaque[16]; };

extern "C" {
__global__ void plain(int* x, const int* maybe) { x[ID] += maybe ? *maybe : 1; }
__global__ void __cluster_dims__(2, 1, 1) clustered(int* x, const int* maybe) { x[ID] += maybe ? *maybe : 1; }
__global__ void sampled(int* x, cudaTextureObject_t image) { x[ID] += tex2D<int>(image, 0, 0); }
__global__ void mapped(int* x, const __grid_constant__ CUtensorMap map) { x[ID] += map.opaque[0] != 0; }

__global__ void roomy(int* x) {
    extern __shared__ volatile int cells[];
    cells[20000 + threadIdx.x] = 1;
    x[ID] += cells[20000 + threadIdx.x];
}
}
