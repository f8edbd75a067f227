package dev.gatun.memory;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeMemory;
import dev.gatun.order.Claims;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import dev.gatun.order.Scheduler;
import dev.gatun.order.Waits;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** Shows a region to the host, in place. */
public final class Mapping {
    private Mapping() {}

    /** The region is {@linkplain Region#hold held}, so no lock is needed while the access runs. */
    public static void run(
            NativeContext context, Scheduler scheduler, Lane lane, Region region, Consumer<MemorySegment> access) {
        NativeMemory memory = region.block.memory;
        if (memory.directAddress() != 0 || region.bytes == 0) {
            scheduler.await(region, true);
            show(memory.directAddress() + region.offset, region.bytes, access);
            return;
        }
        Claims claims = new Claims().add(region, true);
        NativeFence ready = context.newFence(false);
        long[] address = {0};
        try {
            long ticket = lane.with("map", claims, queue -> {
                address[0] = queue.map(
                        memory, region.offset, region.bytes, true, true, lane.progress.mayBlock() ? null : ready);
            });
            lane.progress.await(ready);
            lane.progress.reached(ticket);
            show(address[0], region.bytes, access);
        } finally {
            try {
                if (address[0] != 0) {
                    Waits.uninterruptibly(() -> lane.with("unmap", claims, queue -> queue.unmap(memory, address[0])));
                }
            } finally {
                ready.close();
            }
        }
    }

    private static void show(long address, long bytes, Consumer<MemorySegment> access) {
        try (Arena arena = Arena.ofConfined()) {
            access.accept(MemorySegment.ofAddress(address).reinterpret(bytes, arena, null));
        }
    }
}
