int square(int x);

int plus_one(int x) { return x + 1; }

__kernel void second(__global int* x) { x[get_global_id(0)] = square(plus_one(x[get_global_id(0)])); }
