package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.order.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects the work of the threads that are inside {@link Context#record}, and refuses that of those in {@link CommandQueue#external}. */
final class Recorder {
    /**
     * One recorded call, kept as its operands so that they can be changed.
     *
     * @param kernel null unless it is a launch
     */
    record Step(@Nullable Kernel kernel, List<Object> operands, Function<List<Object>, Command> prepare) {
        Step with(List<Object> changed) {
            return new Step(kernel, changed, prepare);
        }
    }

    private final Map<Thread, Optional<List<Step>>> recordings = new ConcurrentHashMap<>();

    /** Spares each launch a look into the map. A thread needs only to see its own write. */
    private boolean any;

    List<Step> record(Runnable work) {
        List<Step> steps = new ArrayList<>();
        divert(Optional.of(steps), work);
        return steps;
    }

    /** Runs code that holds a queue's lock, and so must not ask for more. */
    void barring(Runnable work) {
        divert(Optional.empty(), work);
    }

    private void divert(Optional<List<Step>> steps, Runnable work) {
        refuse("record");
        synchronized (this) {
            recordings.put(Thread.currentThread(), steps);
            any = true;
        }
        try {
            work.run();
        } finally {
            synchronized (this) {
                recordings.remove(Thread.currentThread());
                any = !recordings.isEmpty();
            }
        }
    }

    boolean isRecording() {
        return any && recordings.containsKey(Thread.currentThread());
    }

    void add(Step step) {
        steps("queue work").add(step);
    }

    private List<Step> steps(String action) {
        return requireNonNull(recordings.get(Thread.currentThread()))
                .orElseThrow(() -> new IllegalStateException(
                        "Cannot " + action + " inside external, which lends the queue to another library."));
    }

    void refuse(String action) {
        refuseIfLent(action);
        if (isRecording()) {
            throw new IllegalStateException("Cannot " + action + " while recording a graph, which holds only launches,"
                    + " fills, and copies between buffers. Host data can come from a HostBuffer.");
        }
    }

    void refuseIfLent(String action) {
        if (isRecording()) {
            steps(action);
        }
    }
}
