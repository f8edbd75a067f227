extern "C" __global__ void blend(const float4* in, float* out, double scale) {
    float4 v = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = (v.x * v.y + v.z) * scale + v.w;
}
