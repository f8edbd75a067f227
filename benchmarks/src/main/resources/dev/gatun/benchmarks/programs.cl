// k-means on integer points. sums holds x, y and a count for each centre.
__kernel void assign(int n, int k, __global const int* points, __global const int* centres, __global int* sums) {
    __local int mine[3 * 16];
    int i = get_global_id(0), lane = get_local_id(0);
    if (lane < 3 * k) mine[lane] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) {
        int x = points[2 * i], y = points[2 * i + 1], best = 0, least = 0x7fffffff;
        for (int c = 0; c < k; c++) {
            int dx = x - centres[2 * c], dy = y - centres[2 * c + 1];
            if (dx * dx + dy * dy < least) least = dx * dx + dy * dy, best = c;
        }
        atomic_add(&mine[3 * best], x);
        atomic_add(&mine[3 * best + 1], y);
        atomic_inc(&mine[3 * best + 2]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < 3 * k) atomic_add(&sums[lane], mine[lane]);
}

__kernel void recentre(int k, __global int* centres, __global int* sums) {
    int c = get_global_id(0);
    if (c >= k) return;
    if (sums[3 * c + 2] > 0) {
        centres[2 * c] = sums[3 * c] / sums[3 * c + 2];
        centres[2 * c + 1] = sums[3 * c + 1] / sums[3 * c + 2];
    }
    sums[3 * c] = sums[3 * c + 1] = sums[3 * c + 2] = 0;
}

// One level of a breadth-first search. deepest gets the last level that found a node.
__kernel void expand(int n, int level, __global const int* starts, __global const int* edges, __global int* depths,
                     __global int* deepest) {
    int i = get_global_id(0);
    if (i >= n || depths[i] != level) return;
    for (int e = starts[i]; e < starts[i + 1]; e++) {
        if (depths[edges[e]] < 0) depths[edges[e]] = *deepest = level + 1;
    }
}

// One radix-2 pass of a Stockham FFT of 2 * pairs complex values.
__kernel void butterfly(int pairs, int span, __global const float* in, __global float* out) {
    int i = get_global_id(0);
    if (i >= pairs) return;
    int k = i & (span - 1), j = 2 * i - k;
    float angle = -3.14159265f * k / span, c = cos(angle), s = sin(angle);
    float re = c * in[2 * (i + pairs)] - s * in[2 * (i + pairs) + 1];
    float im = s * in[2 * (i + pairs)] + c * in[2 * (i + pairs) + 1];
    out[2 * j] = in[2 * i] + re;
    out[2 * j + 1] = in[2 * i + 1] + im;
    out[2 * (j + span)] = in[2 * i] - re;
    out[2 * (j + span) + 1] = in[2 * i + 1] - im;
}
