package dev.gatun;

import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Milestone;
import java.util.List;
import java.util.function.Function;

/**
 * Work that runs in order, while the caller goes on. Different queues may overlap, except where they touch the same
 * elements (on OpenCL, the same buffer) and one of them writes: there, the earlier call goes first.
 */
public final class CommandQueue extends Queryable<CommandQueue> implements AutoCloseable {
    final Context context;
    final Lane lane;

    private final int number;

    /** Whose waiting work the device starts first. CUDA has no level below {@code NORMAL}, and takes that for {@code LOW}. */
    public enum Priority {
        LOW,
        NORMAL,
        HIGH
    }

    CommandQueue(Context context, NativeQueue queue, int number) {
        this.context = context;
        this.number = number;
        this.lane = context.scheduler.newLane(queue, context.lifetime, this);
    }

    public Context context() {
        return context;
    }

    /** Waits for all work queued so far. */
    public void finish() {
        context.recorder.refuse("wait");
        lane.progress.awaitAll();
    }

    /** An event that is done when all work queued so far is. */
    public Event mark() {
        context.recorder.refuse("mark");
        return new Event(this, lane.mark(false, null));
    }

    /** Runs {@code work}, which queues things here, and returns an event whose duration is the device's time for them. */
    public Event time(Runnable work) {
        context.recorder.refuse("time");
        Milestone start = lane.mark(true, null);
        try {
            work.run();
            return new Event(this, lane.mark(true, start));
        } catch (RuntimeException | Error e) {
            lane.abandon(start);
            throw e;
        }
    }

    /**
     * Lets another library queue work here through {@link #rawHandle}, ordered with Gatun's work on these buffers as if
     * it wrote them all. On CUDA the context is current meanwhile. {@code work} must make no other call to Gatun than for
     * raw handles of this queue and these buffers.
     */
    public void external(List<? extends TypedBuffer<?>> buffers, Runnable work) {
        context.recorder.refuse("call another library");
        Claims claims = new Claims();
        for (TypedBuffer<?> buffer : buffers) {
            context.owns(buffer.context, buffer);
            claims.add(buffer.region, true);
        }
        if (Thread.currentThread().isVirtual()) {
            throw new UnsupportedOperationException(
                    "Native libraries keep state by thread, so call external from a platform thread.");
        }
        lane.withOpenEnded(
                "external",
                claims,
                entered -> context.callBack(() -> context.recorder.barring(() -> entered.lend(work))));
    }

    /** Holds back this queue's later work until the event is done. Work on buffers needs no such call. */
    public void waitFor(Event event) {
        context.recorder.refuse("wait");
        context.owns(event.queue.context, event);
        lane.waitFor(event.milestone);
    }

    /** The {@code cl_command_queue} or {@code CUstream}. Valid until this is closed. */
    public long rawHandle() {
        return lane.lifetime.get(lane::handle);
    }

    /** Waits for the queued work. The context's own queue stays open until the context is closed. */
    @Override
    public void close() {
        context.recorder.refuseIfLent("close");
        if (this == context.queue()) {
            lane.lifetime.unblock();
            lane.progress.drain();
        } else {
            lane.lifetime.close();
        }
    }

    @Override
    public String toString() {
        return "CommandQueue[" + number + " on " + context.device().id() + "]";
    }

    /** Queues the command that {@code prepare} makes from the operands, or records it. */
    void submit(List<Object> operands, Function<List<Object>, Command> prepare) {
        Command command = prepare.apply(operands);
        try {
            if (context.recorder.isRecording()) {
                context.recorder.add(new Recorder.Step(null, operands, prepare));
            } else {
                lane.run(command);
            }
        } finally {
            command.release();
        }
    }

    @Override
    Lifetime guard() {
        return lane.lifetime;
    }
}
