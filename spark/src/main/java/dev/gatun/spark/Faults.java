package dev.gatun.spark;

import dev.gatun.Backend;
import dev.gatun.DeviceFaultException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;

/** Keeps the retry of a task away from the context that a kernel's fault has killed. */
final class Faults {
    private Faults() {}

    /** Does nothing unless a device's fault is behind the failure, whether as a cause or suppressed. */
    static void recover(SharedContext shared, Throwable failure) {
        if (!holdsFault(failure, Collections.newSetFromMap(new IdentityHashMap<>()))) {
            return;
        }
        try {
            shared.discard();
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
        if (shared.context.device().backend() == Backend.CUDA) {
            endExecutor(failure);
        }
    }

    /**
     * After a fault, CUDA serves only a new process. Spark replaces an executor whose task throws a {@link
     * VirtualMachineError}. In local mode that would end the application, so there the task only fails.
     */
    static void endExecutor(Throwable failure) {
        SparkEnv spark = SparkEnv.get();
        if (spark != null && !spark.executorId().equals("driver")) {
            throw new InternalError("A kernel faulted, and only a new executor can use the device again.", failure);
        }
    }

    private static boolean holdsFault(@Nullable Throwable failure, Set<Throwable> seen) {
        return failure != null
                && seen.add(failure)
                && (failure instanceof DeviceFaultException
                        || holdsFault(failure.getCause(), seen)
                        || Stream.of(failure.getSuppressed()).anyMatch(other -> holdsFault(other, seen)));
    }
}
