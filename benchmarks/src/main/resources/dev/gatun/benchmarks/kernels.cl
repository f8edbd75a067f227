// Each launch adds its arguments to a total, so that a lost or stale argument shows.
__kernel void four(int n, float a, __global const float* x, __global uint* total) {
    if (get_global_id(0) == 0) *total += n + (int) (a + *x);
}

__kernel void twelve(int n, float a, __global const float* x, __global uint* total, int n2, float a2,
                     __global const float* x2, __global const float* x3, int n3, float a3, int n4, float a4) {
    if (get_global_id(0) == 0) *total += n + n2 + n3 + n4 + (int) (a + a2 + a3 + a4 + *x + *x2 + *x3);
}

__kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
    int i = get_global_id(0);
    if (i < n) y[i] += a * x[i];
}
