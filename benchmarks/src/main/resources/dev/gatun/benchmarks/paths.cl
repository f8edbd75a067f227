// Each launch adds 1 to its elements, which the images hold too.
__kernel void plain(__global int* x, __global const int* maybe) { x[get_global_id(0)] += maybe ? *maybe : 1; }

__kernel void sampled(__global int* x, __read_only image2d_t image, sampler_t sampler) {
    x[get_global_id(0)] += read_imagei(image, sampler, (int2)(0, 0)).x;
}
