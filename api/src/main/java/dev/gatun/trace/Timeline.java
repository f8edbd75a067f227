package dev.gatun.trace;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Puts timed fences around one queue's commands, and reports each once the device is past it. */
public final class Timeline {
    private static final Set<Timeline> OPEN = ConcurrentHashMap.newKeySet();

    static {
        jdk.jfr.FlightRecorder.addPeriodicEvent(Events.DeviceWork.class, () -> OPEN.forEach(Timeline::report));
    }

    private record Pending(String name, NativeFence start, NativeFence end) {}

    private final NativeContext context;
    private final NativeQueue queue;
    private final String device;
    private final int number;
    private final Deque<Pending> pending = new ArrayDeque<>();

    /** Each time is measured from the fence before, as CUDA's lose precision over long spans. */
    private NativeFence last;

    private long lastNanos;

    /** The queue is locked. */
    public Timeline(NativeContext context, NativeQueue queue, String device, int number) {
        this.context = context;
        this.queue = queue;
        this.device = device;
        this.number = number;
        NativeQueue idle = context.newQueue(0); // Only there does a fence tell the present time.
        try {
            this.last = idle.newSignal(context, true);
            last.await();
            this.lastNanos = Duration.between(Instant.EPOCH, Instant.now()).toNanos();
        } finally {
            idle.close();
        }
        OPEN.add(this);
    }

    /** The queue is locked. */
    public void around(String name, Runnable work) {
        NativeFence start = queue.newSignal(context, true);
        try {
            work.run();
            add(new Pending(name, start, queue.newSignal(context, true)));
        } catch (RuntimeException e) {
            start.close();
            throw e;
        }
    }

    /** The queue is drained or dead. */
    public synchronized void close() {
        OPEN.remove(this);
        report();
        while (!pending.isEmpty()) {
            pending.getFirst().start.close();
            pending.removeFirst().end.close();
        }
        last.close();
    }

    private synchronized void add(Pending work) {
        report();
        pending.add(work);
    }

    private synchronized void report() {
        try {
            while (!pending.isEmpty() && pending.getFirst().end.isReached()) {
                Pending work = pending.getFirst();
                Events.DeviceWork event = new Events.DeviceWork();
                event.device = device;
                event.queue = number;
                event.name = work.name;
                event.began = lastNanos + work.start.nanosSince(last);
                event.deviceTime = work.end.nanosSince(work.start);
                event.commit();
                pending.removeFirst();
                work.start.close();
                last.close();
                last = work.end;
                lastNanos = event.began + event.deviceTime;
            }
        } catch (RuntimeException fault) {
            // The context is dead, which its next call reports.
        }
    }
}
