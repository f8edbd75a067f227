package dev.gatun;

import dev.gatun.memory.PeerCopy;
import dev.gatun.memory.Primitive;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Copies between the buffers of two contexts. */
final class CrossCopy {
    private static final long CHUNK = 8 << 20;

    /** Kept from one copy to the next, as fresh pages cost more than the copy. */
    private static final AtomicReference<@Nullable MemorySegment> SPARE = new AtomicReference<>();

    private CrossCopy() {}

    /** The buffers have one type and length. */
    static <A> void run(TypedBuffer<A> from, TypedBuffer<A> to) {
        Context source = from.context;
        Context target = to.context;
        for (TypedBuffer<A> side : List.of(from, to)) {
            side.checkOpen();
            side.context.recorder.refuse("copy between contexts");
        }
        if (from instanceof DeviceBuffer
                && to instanceof DeviceBuffer
                && source.lifetime.get(() -> target.lifetime.get(() -> target.driver.reaches(source.driver)))) {
            PeerCopy.run(source.queue().lane, from.region, target.queue().lane, to.region);
        } else if (from.element instanceof Primitive
                || source.device().backend() == target.device().backend()) {
            MemorySegment between = Objects.requireNonNullElseGet(
                    SPARE.getAndSet(null), () -> Arena.ofAuto().allocate(CHUNK));
            inChunks(from, to, (part, place) -> {
                part.read(between.asSlice(0, part.byteSize()));
                place.write(between.asSlice(0, part.byteSize()));
            });
            SPARE.set(between);
        } else { // The backends may lay out a record differently.
            inChunks(from, to, (part, place) -> place.write(part.toArray()));
        }
    }

    private static <A> void inChunks(
            TypedBuffer<A> from, TypedBuffer<A> to, BiConsumer<TypedBuffer<A>, TypedBuffer<A>> copy) {
        long step = CHUNK / from.element.bytes();
        for (long at = 0; at < from.length(); at += step) {
            long length = Math.min(step, from.length() - at);
            copy.accept(from.slice(at, length), to.slice(at, length));
        }
    }
}
