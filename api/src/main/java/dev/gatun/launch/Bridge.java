package dev.gatun.launch;

import dev.gatun.driver.Placement;
import dev.gatun.memory.Copy;
import dev.gatun.memory.Detour;
import dev.gatun.memory.Scratch;
import dev.gatun.order.Command;
import dev.gatun.order.Region;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes slices that start where the device cannot point: each is copied to aligned memory before the launch, and back
 * after it unless the kernel only reads it.
 */
final class Bridge {
    private Bridge() {}

    static Command around(Launch launch, Scratch scratch) {
        Entry entry = launch.entry();
        List<Command> before = new ArrayList<>();
        List<Command> after = new ArrayList<>();
        List<Region> borrowed = new ArrayList<>();
        boolean[] moved = new boolean[entry.arity()];
        try {
            for (int i = 0; i < moved.length; i++) {
                Region region = launch.region(i);
                if (region == null || moved[i] || region.offset % entry.alignment(i) == 0) {
                    continue;
                }
                if (region.block.placement == Placement.SHARED) {
                    throw entry.refusal("argument '" + entry.slots[i].name()
                            + "' is shared memory, which may hold pointers to itself and so cannot be copied, but it starts at byte "
                            + region.offset + " and " + entry.traits.id() + " needs a multiple of " + entry.alignment(i)
                            + ". Pass the whole buffer and an offset instead.");
                }
                List<Integer> twins = twins(launch, i, region);
                Region aligned = scratch.take(region.bytes);
                borrowed.add(aligned);
                for (int twin : twins) {
                    launch.redirect(twin, aligned);
                    moved[twin] = true;
                }
                before.add(new Copy(region, aligned));
                if (twins.stream().anyMatch(twin -> !entry.slots[twin].readOnly())) {
                    after.add(new Copy(aligned, region));
                }
            }
        } catch (RuntimeException e) {
            borrowed.forEach(scratch::release);
            throw e;
        }
        before.add(launch);
        before.addAll(after);
        return new Detour(before, borrowed, scratch);
    }

    /** The arguments that cover just the same bytes, and so can share one copy. */
    private static List<Integer> twins(Launch launch, int index, Region region) {
        Entry entry = launch.entry();
        List<Integer> twins = new ArrayList<>();
        List<Integer> overlapping = new ArrayList<>();
        for (int i = 0; i < entry.arity(); i++) {
            Region other = launch.region(i);
            if (other != null && other.overlaps(region)) {
                (other.offset == region.offset && other.bytes == region.bytes ? twins : overlapping).add(i);
            }
        }
        boolean written = twins.stream().anyMatch(twin -> !entry.slots[twin].readOnly());
        for (int other : overlapping) {
            if (written || !entry.slots[other].readOnly()) {
                throw entry.refusal("arguments '" + entry.slots[index].name() + "' and '" + entry.slots[other].name()
                        + "' overlap and one may be written, but '" + entry.slots[index].name() + "' starts at byte "
                        + region.offset + " and must be copied, as " + entry.traits.id() + " needs a multiple of "
                        + entry.alignment(index) + ". Pass the whole buffer and an offset instead.");
            }
        }
        return twins;
    }
}
