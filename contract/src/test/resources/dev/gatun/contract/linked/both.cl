typedef int number;
int square(int x);
int plus_one(int x);

__kernel void third(__global number* x) { x[get_global_id(0)] = square(x[get_global_id(0)]) + plus_one(x[get_global_id(0)]); }
