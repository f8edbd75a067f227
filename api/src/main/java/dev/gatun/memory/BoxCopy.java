package dev.gatun.memory;

import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.NativeQueue.Strided;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.util.List;

/** A strided copy of {@code size.z} planes of {@code size.y} rows of {@code size.x} bytes, between two blocks. */
public record BoxCopy(Side from, Side to, Extent size) implements Command {
    /** Its region spans from the box's first byte to its last. */
    public record Side(Region region, long rowStride, long planeStride) {
        public static Side dense(Region region, Extent size) {
            return new Side(region, size.x(), size.x() * size.y());
        }

        private Strided strided() {
            return new Strided(region.block.memory, region.offset, rowStride, planeStride);
        }
    }

    /** Also copies within one block, which drivers restrict. */
    public static Command of(Side from, Side to, Extent size, Scratch scratch) {
        if (from.region.block != to.region.block) {
            return new BoxCopy(from, to, size);
        }
        Side via = Side.dense(scratch.take(size.volume()), size);
        return new Detour(
                List.of(new BoxCopy(from, via, size), new BoxCopy(via, to, size)), List.of(via.region), scratch);
    }

    @Override
    public Claims claims() {
        return new Claims().add(from.region, false).add(to.region, true);
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        if (size.volume() > 0) {
            queue.copy(from.strided(), to.strided(), size);
        }
    }

    @Override
    public String name() {
        return "copy box";
    }

    @Override
    public long bytes() {
        return size.volume();
    }
}
