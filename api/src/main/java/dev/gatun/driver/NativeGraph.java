package dev.gatun.driver;

public interface NativeGraph {
    void launch(NativeQueue queue);

    /** Swaps new arguments into a step that is one launch of the same kernel. Replays already queued keep the old. */
    void update(int step, NativeKernel.Launcher launcher, Arguments arguments);

    void close();
}
