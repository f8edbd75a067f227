package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.order.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects the work of the threads that are inside {@link Context#record}. */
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

    private final Map<Thread, List<Step>> recordings = new ConcurrentHashMap<>();

    List<Step> record(Runnable work) {
        refuse("record");
        List<Step> steps = new ArrayList<>();
        recordings.put(Thread.currentThread(), steps);
        try {
            work.run();
            return steps;
        } finally {
            recordings.remove(Thread.currentThread());
        }
    }

    boolean isRecording() {
        return !recordings.isEmpty() && recordings.containsKey(Thread.currentThread());
    }

    void add(Step step) {
        requireNonNull(recordings.get(Thread.currentThread())).add(step);
    }

    void refuse(String action) {
        if (isRecording()) {
            throw new IllegalStateException("Cannot " + action + " while recording a graph, which holds only launches,"
                    + " fills, and copies between buffers. Host data can come from a HostBuffer.");
        }
    }
}
