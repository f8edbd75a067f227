package dev.gatun.launch;

import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Traits;
import dev.gatun.order.Lane;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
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
    private volatile NativeKernel.@Nullable Launcher[] launchers = new NativeKernel.Launcher[0];

    public Entry(Signature signature, NativeKernel kernel, Traits traits, Lifetime program, List<Region> globals) {
        this.globals = globals;
        this.signature = signature;
        this.kernel = kernel;
        this.limits = kernel.limits();
        this.traits = traits;
        this.program = program;
        this.slots = signature.slots().toArray(Slot[]::new);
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

    public synchronized void close() {
        for (NativeKernel.Launcher launcher : launchers) {
            if (launcher != null) {
                launcher.close();
            }
        }
    }

    IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException(signature + ": " + why);
    }
}
