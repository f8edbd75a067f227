// NBody.java declares Body and Vec.
__kernel void advance(int n, float dt, __global const Body* now, __global Body* next) {
    int i = get_global_id(0);
    if (i >= n) return;
    Body body = now[i];
    for (int j = 0; j < n; j++) {
        Vec at = now[j].position;
        float dx = at.x - body.position.x, dy = at.y - body.position.y, dz = at.z - body.position.z;
        float near = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f);
        float pull = dt * now[j].mass * near * near * near;
        body.velocity.x += pull * dx;
        body.velocity.y += pull * dy;
        body.velocity.z += pull * dz;
    }
    body.position.x += dt * body.velocity.x;
    body.position.y += dt * body.velocity.y;
    body.position.z += dt * body.velocity.z;
    next[i] = body;
}
