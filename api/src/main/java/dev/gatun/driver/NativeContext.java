package dev.gatun.driver;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

public interface NativeContext {
    long handle();

    /** A priority above 0 is high, and one below is low. */
    NativeQueue newQueue(int priority);

    /** A queue that another library made and will free. Throws unless it is this context's. */
    NativeQueue borrowQueue(long handle);

    /** Whether this context's queues can wait for the other's fences, and copy from its memory. */
    boolean reaches(NativeContext other);

    NativeFence newFence(boolean timed);

    /** Page-locked host memory. */
    NativeMemory allocateHost(long bytes);

    NativeImage newImage(NativeImage.Shape shape);

    boolean hasImages(int channels, String channel);

    /** The largest sizes of an image with one, two or three dimensions. */
    int[] largestImage(int dimensions);

    NativeMemory newSampler(NativeImage.Sampling sampling);

    /** Memory that another library made and will free. Throws unless it is this context's and has so many bytes. */
    NativeMemory borrow(long handle, long bytes);

    long freeMemory();

    /** Everything besides the source that decides what {@link #build} makes; empty if caching it does not pay. */
    Optional<String> compilerIdentity();

    /** Several units are compiled apart and linked. */
    NativeProgram build(List<Unit> units);

    /** Takes what an earlier build of these units gave. */
    NativeProgram load(List<Unit> units, Compiled compiled);

    /** Takes any binary format of the backend. */
    NativeProgram load(byte[] binary);

    /** Called before {@link #load}, on the user's thread: throws for a binary that would end the process there. */
    default byte[] vetted(byte[] binary) {
        return binary;
    }

    /** Also takes a binary that cannot be checked. */
    default NativeProgram loadRaw(byte[] binary) {
        return load(binary);
    }

    /** Turns the work that each step puts on the given queue into one launchable object, if the backend has such. */
    Optional<NativeGraph> capture(List<Consumer<NativeQueue>> steps);

    /** On a CPU, starts a wait on another thread, and counts down when that is over. Elsewhere it does so at once. */
    default CountDownLatch awaitAside(NativeFence fence) {
        return new CountDownLatch(0);
    }

    /** Whether some queue waits for the user's word. */
    default boolean isHeldBack() {
        return false;
    }

    /** Whether a kernel's fault has been reported, after which no work can run. */
    boolean isDead();

    /** Throws if the context is dead. */
    void checkAlive();

    void close();
}
