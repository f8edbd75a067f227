package dev.gatun.adaptor.opencl;

import dev.gatun.driver.Arguments;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Slot;
import java.util.HashMap;
import java.util.Map;

/** Keeps the order of work on each buffer in an out-of-order queue. Only launches that do not conflict go unordered. */
final class ClOverlap {
    private static final int MOST_BUFFERS = 1024;

    private final Runnable barrier;

    /** The buffers of the launches since the last barrier, and whether each is written. */
    private final Map<Long, Boolean> running = new HashMap<>();

    private boolean afterOther;

    ClOverlap(Runnable barrier) {
        this.barrier = barrier;
    }

    /** For anything but a launch. */
    void beforeOther() {
        barrier.run();
        running.clear();
        afterOther = true;
    }

    void beforeLaunch(Slot[] slots, Arguments arguments) {
        boolean conflict = afterOther || running.size() > MOST_BUFFERS;
        for (int i = 0; i < slots.length && !conflict; i++) {
            Boolean written = mayBeMemory(slots[i]) ? running.get(arguments.handle(i)) : null;
            conflict = written != null && (written || !slots[i].readOnly());
        }
        if (conflict) {
            beforeOther();
        }
        afterOther = false;
        for (int i = 0; i < slots.length; i++) {
            if (mayBeMemory(slots[i]) && arguments.handle(i) != 0) {
                running.merge(arguments.handle(i), !slots[i].readOnly(), Boolean::logicalOr);
            }
        }
    }

    private static boolean mayBeMemory(Slot slot) {
        return slot.passing() == Slot.Passing.VALUE
                ? slot.type().scalar() == Scalar.UNKNOWN
                : slot.passing() != Slot.Passing.LOCAL;
    }
}
