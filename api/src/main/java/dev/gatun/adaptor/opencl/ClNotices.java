package dev.gatun.adaptor.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.Raw;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Carries a context's error messages from the driver's thread to a listener. One permanent stub serves all contexts. */
final class ClNotices {
    private static final Map<Long, ClNotices> OPEN = new ConcurrentHashMap<>();
    private static final AtomicLong KEYS = new AtomicLong();
    static final MemorySegment STUB = stub();

    final MemorySegment key = MemorySegment.ofAddress(KEYS.incrementAndGet());
    private final BlockingQueue<Optional<String>> messages = new LinkedBlockingQueue<>();

    /** The listener's thread starts here: one started from a driver's thread would inherit its signal filter. */
    ClNotices(Consumer<String> listener) {
        OPEN.put(key.address(), this);
        Thread.ofPlatform().daemon().name("gatun-notices").start(() -> deliver(listener));
    }

    void close() {
        OPEN.remove(key.address());
        messages.add(Optional.empty());
    }

    private void deliver(Consumer<String> listener) {
        Thread self = Thread.currentThread();
        while (true) {
            try {
                Optional<String> message = messages.take();
                if (message.isEmpty()) {
                    return;
                }
                listener.accept(message.get());
            } catch (InterruptedException | RuntimeException | Error e) {
                self.getUncaughtExceptionHandler().uncaughtException(self, e);
            }
        }
    }

    /** Anything thrown from here would end the process. */
    static void receive(long text, long details, long size, long key) {
        try {
            ClNotices notices = OPEN.get(key != 0 ? key : details); // Oclgrind swaps the two.
            if (notices != null && text != 0) {
                notices.messages.add(Optional.of(Raw.MEMORY.getString(text).strip()));
            }
        } catch (RuntimeException | Error e) {
            // The failed call still gives its status.
        }
    }

    private static MemorySegment stub() {
        FunctionDescriptor callback = FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
        try {
            MethodHandle target =
                    MethodHandles.lookup().findStatic(ClNotices.class, "receive", callback.toMethodType());
            return Linker.nativeLinker().upcallStub(target, callback, Arena.global());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("receive", e);
        }
    }
}
