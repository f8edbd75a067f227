package dev.gatun.signal;

import static java.util.Objects.requireNonNull;

import dev.gatun.order.Waits;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Threads for the driver calls that start a runtime or a compiler. PoCL, Intel's CPU runtime and anything else built on
 * LLVM install signal handlers there, after which Java's {@code 7 / 0} returns 7 or a null check ends the process.
 *
 * <p>On Linux these threads cannot change a handler at all, so other threads are safe even while a driver starts.
 * Elsewhere the handlers are put back after each call. The threads also have the deep stack that compilers need, and
 * spare a virtual thread's carrier the wait.
 */
public final class DriverThreads {
    static final long STACK_BYTES = 256L << 20;
    private static final ThreadLocal<Boolean> FILTERED = new ThreadLocal<>();
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> Thread.ofPlatform()
            .name("gatun-driver")
            .daemon()
            .stackSize(STACK_BYTES)
            .inheritInheritableThreadLocals(false)
            .unstarted(work));

    private DriverThreads() {}

    /** As {@link #call}, for one in which a driver may start the threads that run its kernels. */
    public static <T> T start(Supplier<T> call) {
        return call(() -> WorkerStacks.deepening(call));
    }

    /** Runs the call on a driver thread and waits for it. An interrupt is kept for the caller. */
    public static <T> T call(Supplier<T> call) {
        if (FILTERED.get() != null) {
            return call.get();
        }
        try {
            CompletableFuture<T> result = CompletableFuture.supplyAsync(
                    () -> {
                        if (FILTERED.get() == null) {
                            FILTERED.set(SigactionFilter.install());
                        }
                        return FILTERED.get() ? call.get() : Handlers.preserving(call);
                    },
                    THREADS);
            if (Thread.currentThread()
                    .isVirtual()) { // Waking it from there could start a carrier, which would inherit the filter.
                Waits.until(result::isDone);
            }
            return result.join();
        } catch (CompletionException e) {
            Throwable cause = requireNonNull(e.getCause());
            StackTraceElement[] here = new Throwable().getStackTrace();
            cause.setStackTrace(Stream.concat(
                            Arrays.stream(cause.getStackTrace())
                                    .takeWhile(frame -> !frame.getClassName().equals(DriverThreads.class.getName())),
                            Arrays.stream(here))
                    .toArray(StackTraceElement[]::new));
            if (cause instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) cause;
        }
    }
}
