__kernel void steps(int n, __global const long* start, __global int* steps) {
    int i = get_global_id(0);
    if (i >= n) return;
    int count = 0;
    for (long x = start[i]; x > 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) count++;
    steps[i] = count;
}
