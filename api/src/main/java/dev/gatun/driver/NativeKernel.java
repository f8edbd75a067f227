package dev.gatun.driver;

import java.util.Optional;

public interface NativeKernel {
    long handle();

    Limits limits();

    Launcher newLauncher();

    /** What the device would need for such a launch, if it lacks something. */
    Optional<String> lacks(Special special);

    /** How many groups of this size one compute unit can run at once. */
    int occupancy(int groupSize, long localBytes);

    int suggestedGroupSize();

    /** Registers, bytes of spills and bytes of private memory. A figure that the driver does not tell is -1. */
    Usage usage();

    record Usage(long registers, long spills, long privateMemory) {}

    /**
     * What the compiler made of the kernel.
     *
     * @param requiredGroup the group size that the source fixes, or {@link Extent#NONE}
     * @param localMemory bytes that the kernel declares itself
     */
    record Limits(int maxGroupSize, Extent requiredGroup, long localMemory) {}

    /** Holds the native copy of a kernel's arguments, so it serves one thread at a time. */
    interface Launcher {
        void launch(NativeQueue queue, Arguments arguments);

        void close();
    }
}
