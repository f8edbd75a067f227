package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.clFinish;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A queue of Gatun's own that holds one command at a time, so that the driver never has to put one off. */
final class ClIdleQueue {
    private final ClContext context;
    private @Nullable ClQueue made;

    ClIdleQueue(ClContext context) {
        this.context = context;
    }

    /** Queues a command, and waits for it. */
    synchronized void run(Consumer<MemorySegment> command) {
        if (made == null) {
            made = new ClQueue(context, 0, 0);
        }
        MemorySegment queue = made.queue;
        command.accept(queue);
        context.status.checkRelease(clFinish(queue), "clFinish");
    }

    synchronized void close() {
        if (made != null) {
            made.close();
        }
    }
}
