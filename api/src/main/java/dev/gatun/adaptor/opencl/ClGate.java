package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.CL_COMPLETE;
import static dev.gatun.bindings.opencl.CL.clCreateUserEvent;
import static dev.gatun.bindings.opencl.CL.clSetUserEventStatus;

import dev.gatun.driver.NativeQueue;
import java.lang.foreign.MemorySegment;

/** A user event that a queue waits for. */
public final class ClGate {
    private final ClContext context;
    private final ClFence event;

    public ClGate(ClContext context) {
        if (context.device.runsWorkInTheCaller()) {
            throw context.device.traits().lack("A user event", "a driver that runs work beside the host");
        }
        this.context = context;
        this.event = new ClFence(context.status, false);
        event.arm(context.create("clCreateUserEvent", (arena, error) -> clCreateUserEvent(context.context, error))
                .address());
        context.countGates(1);
    }

    /** If the queue is idle, other queues need not take turns with it, and so stay free. */
    public synchronized void holdBack(NativeQueue queue, boolean idle) {
        if (idle) {
            ClTurn.forget((ClQueue) queue);
        }
        if (!isOpen()) {
            queue.waitFor(event);
        }
    }

    public synchronized boolean isOpen() {
        return event.handle() == 0;
    }

    public synchronized void open() {
        if (!isOpen()) {
            context.status.checkRelease(
                    clSetUserEventStatus(MemorySegment.ofAddress(event.handle()), CL_COMPLETE()),
                    "clSetUserEventStatus");
            try {
                event.close();
            } finally {
                context.countGates(-1);
            }
        }
    }
}
