struct alignas(64) CUtensorMap { unsigned long long opaque[16]; };

// One thread has the tensor memory accelerator fetch the 4 x 2 tile at (x, y).
__global__ void tile(const __grid_constant__ CUtensorMap map, int x, int y, int* out) {
    __shared__ alignas(128) int cells[8];
    __shared__ unsigned long long arrival;
    unsigned barrier = __cvta_generic_to_shared(&arrival), target = __cvta_generic_to_shared(cells), done = 0;
    asm volatile("mbarrier.init.shared.b64 [%0], 1;" :: "r"(barrier) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 32;" :: "r"(barrier) : "memory");
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];"
                 :: "r"(target), "l"(&map), "r"(x), "r"(y), "r"(barrier) : "memory");
    while (!done) {
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                     : "=r"(done) : "r"(barrier) : "memory");
    }
    for (int i = 0; i < 8; i++) out[i] = cells[i];
}
