int plus_one(int x);

int square(int x) { return x * x; }
int never_called(int x) { return x - 99; }

__kernel void first(__global int* x) { x[get_global_id(0)] = plus_one(square(x[get_global_id(0)])); }
