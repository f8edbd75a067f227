__device__ int global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

extern "C" __global__ void scratch(int* out, int count) {
    int i = global_index();
    volatile int* numbers = (int*) malloc(count * sizeof(int));
    if (!numbers) {
        out[i] = -1;
        return;
    }
    numbers[count - 1] = 10 * i;
    out[i] = numbers[count - 1];
    free((void*) numbers);
    printf("thread %d of %d\n", i, gridDim.x * blockDim.x);
}

extern "C" __global__ void positive(int n) { assert(n > 0); }
