package dev.gatun.spark;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The buffers that one batch has made in a context that outlives it. */
final class BatchBuffers implements AutoCloseable {
    private final Context context;
    private final List<DeviceBuffer<?>> buffers = new ArrayList<>();
    private boolean closed;

    BatchBuffers(Context context) {
        this.context = context;
    }

    synchronized <A> DeviceBuffer<A> add(Function<Context, DeviceBuffer<A>> maker) {
        if (closed) {
            throw new IllegalStateException("The batch has ended. Make its buffers before its function returns.");
        }
        DeviceBuffer<A> buffer = maker.apply(context);
        buffers.add(buffer);
        return buffer;
    }

    /** Also waits, so that a kernel's fault fails this task even if its function read nothing back. */
    @Override
    public synchronized void close() {
        closed = true;
        buffers.forEach(DeviceBuffer::close);
        context.finish();
    }
}
