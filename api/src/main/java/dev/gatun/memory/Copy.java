package dev.gatun.memory;

import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.util.List;

/** A copy between two regions of one size that do not overlap, at least one of them on the device. */
public record Copy(Region from, Region to) implements Command {
    /** Also copies between overlapping regions, as if through a temporary. */
    public static Command of(Region from, Region to, Scratch scratch) {
        if (!from.overlaps(to)) {
            return new Copy(from, to);
        }
        Region via = scratch.take(from.bytes);
        return new Detour(List.of(new Copy(from, via), new Copy(via, to)), List.of(via), scratch);
    }

    @Override
    public Claims claims() {
        return new Claims().add(from, false).add(to, true);
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        if (from.bytes > 0) {
            queue.copy(from.block.memory, from.offset, to.block.memory, to.offset, from.bytes, null);
        }
    }

    @Override
    public String name() {
        return "copy";
    }

    @Override
    public long bytes() {
        return from.bytes;
    }
}
