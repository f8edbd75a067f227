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

        private boolean takes(Strided part, Extent size) {
            long planes = part.planeStride() * size.z();
            return planes <= NativeQueue.NEAR
                    && (part.offset() < NativeQueue.NEAR || part.offset() + planes <= region.block.capacity);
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
            copy(queue, from.strided(), to.strided(), size);
        }
    }

    /** Halves a box until the driver takes it. */
    private void copy(NativeQueue queue, Strided from, Strided to, Extent size) {
        if (this.from.takes(from, size) && this.to.takes(to, size)) {
            queue.copy(from, to, size);
        } else if (size.z() == 1 && size.y() == 1) {
            queue.copy(from.memory(), from.offset(), to.memory(), to.offset(), size.x(), null);
        } else if (size.z() > 1) {
            long half = size.z() / 2;
            copy(queue, from, to, new Extent(size.x(), size.y(), half));
            copy(queue, planes(from, half), planes(to, half), new Extent(size.x(), size.y(), size.z() - half));
        } else {
            long half = size.y() / 2;
            long rest = size.y() - half;
            copy(queue, rows(from, 0, half), rows(to, 0, half), new Extent(size.x(), half, 1));
            copy(queue, rows(from, half, rest), rows(to, half, rest), new Extent(size.x(), rest, 1));
        }
    }

    private static Strided planes(Strided side, long first) {
        return new Strided(
                side.memory(), side.offset() + first * side.planeStride(), side.rowStride(), side.planeStride());
    }

    private static Strided rows(Strided side, long first, long count) {
        return new Strided(
                side.memory(), side.offset() + first * side.rowStride(), side.rowStride(), count * side.rowStride());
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
