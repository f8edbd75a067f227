package dev.gatun.opencl;

import dev.gatun.adaptor.opencl.ClGate;

/** An event that the host completes. From {@link OpenCl#holdBack}. */
public final class UserEvent implements AutoCloseable {
    private final ClGate gate;
    private final Runnable forget;

    UserEvent(ClGate gate, Runnable forget) {
        this.gate = gate;
        this.forget = forget;
    }

    /** Lets the queue go on. Any thread may call it, and more than once. */
    public void complete() {
        gate.open();
        forget.run();
    }

    public boolean isComplete() {
        return gate.isOpen();
    }

    /** Completes it. */
    @Override
    public void close() {
        complete();
    }

    @Override
    public String toString() {
        return "UserEvent[" + (isComplete() ? "complete" : "pending") + "]";
    }
}
