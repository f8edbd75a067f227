package dev.gatun.launch;

import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Traits;
import dev.gatun.order.Lane;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loaded kernel: what launches are checked against, and one native launcher for each lane that has run it. */
public final class Entry {
    public final Signature signature;
    public final NativeKernel kernel;
    public final NativeKernel.Limits limits;
    public final Lifetime program;
    /** The program's variables that the host has asked for, which any launch may touch. The list only grows. */
    final List<Region> globals;

    final Traits traits;
    final Slot[] slots;

    /**
     * For each parameter that takes every value of a Java primitive as it is: that type's bytes, negative for floating
     * point. Otherwise 0, as also for the two places past the last.
     */
    final byte[] plain;

    final boolean[] written;

    /** The number of arguments that makes a launch without local memory complete, or -1. */
    final int plainCount;

    private volatile NativeKernel.@Nullable Launcher[] launchers = new NativeKernel.Launcher[0];

    /** From the last recorded launch that was dropped, for the next: a graph's update swaps one for another. */
    private NativeKernel.@Nullable Launcher spare;

    private boolean closed;

    public Entry(Signature signature, NativeKernel kernel, Traits traits, Lifetime program, List<Region> globals) {
        this.globals = globals;
        this.signature = signature;
        this.kernel = kernel;
        this.limits = kernel.limits();
        this.traits = traits;
        this.program = program;
        this.slots = signature.slots().toArray(Slot[]::new);
        this.plain = new byte[slots.length + 2];
        this.written = new boolean[slots.length];
        for (int i = 0; i < slots.length; i++) {
            plain[i] = Conversions.plain(slots[i]);
            written[i] = !slots[i].readOnly();
        }
        this.plainCount =
                signature.takes(slots.length) && limits.localMemory() <= traits.localMemory() ? slots.length : -1;
    }

    int alignment(int index) {
        return Math.max(traits.alignment(), slots[index].type().alignment());
    }

    public int arity() {
        return slots.length;
    }

    /** The lane is locked, which is what keeps its launcher to one thread. */
    NativeKernel.Launcher launcher(Lane lane) {
        NativeKernel.@Nullable Launcher[] known = launchers;
        NativeKernel.Launcher launcher = lane.index < known.length ? known[lane.index] : null;
        return launcher != null ? launcher : addLauncher(lane.index);
    }

    private synchronized NativeKernel.Launcher addLauncher(int index) {
        NativeKernel.Launcher launcher = kernel.newLauncher();
        NativeKernel.@Nullable Launcher[] grown = Arrays.copyOf(launchers, Math.max(index + 1, launchers.length));
        grown[index] = launcher;
        launchers = grown;
        return launcher;
    }

    /** For a recorded launch to keep. */
    synchronized NativeKernel.Launcher lendLauncher() {
        NativeKernel.Launcher launcher = spare != null ? spare : kernel.newLauncher();
        spare = null;
        return launcher;
    }

    synchronized void takeBack(NativeKernel.Launcher launcher) {
        if (spare == null && !closed) {
            spare = launcher;
        } else {
            launcher.close();
        }
    }

    public synchronized void close() {
        closed = true;
        List<Runnable> steps = new ArrayList<>();
        if (spare != null) {
            steps.add(spare::close);
        }
        for (NativeKernel.Launcher launcher : launchers) {
            if (launcher != null) {
                steps.add(launcher::close);
            }
        }
        Lifetime.runAll(steps);
    }

    IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException(signature + ": " + why);
    }
}
