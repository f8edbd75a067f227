package dev.gatun;

import dev.gatun.order.Lifetime;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that answers {@link Info} keys. Answers that cannot change are read once.
 *
 * @param <O> the type itself
 */
public abstract sealed class Queryable<O>
        permits Platform,
                Device,
                Context,
                CommandQueue,
                TypedBuffer,
                Program,
                Kernel,
                Parameter,
                Event,
                Image,
                Sampler {
    private static final @Nullable Object[] NONE = new Object[0];

    private volatile @Nullable Object[] answers = NONE;

    Queryable() {}

    /**
     * The answer to a key.
     *
     * @throws UnsupportedOperationException if the key does not apply; the message says what it needs
     */
    @SuppressWarnings("unchecked")
    public final <T> T get(Info<O, T> key) {
        checkOpen();
        @Nullable Object[] known = answers;
        Object answer = key.index < known.length ? known[key.index] : null;
        return answer != null ? (T) answer : ask(key);
    }

    /** The answer, or empty if the key is for another backend, version or extension, or the driver does not know it. */
    @SuppressWarnings("unchecked")
    public final <T> Optional<T> find(Info<O, T> key) {
        checkOpen();
        try {
            return key.appliesTo((O) this) ? Optional.of(get(key)) : Optional.empty();
        } catch (StatusException e) {
            if (e.status().name().matches(".*_(INVALID_VALUE|NOT_SUPPORTED|INFO_NOT_AVAILABLE)")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** What keeps the native object alive, unless it lasts as long as the process. */
    @Nullable
    Lifetime guard() {
        return null;
    }

    /** Throws if this is closed. */
    void checkOpen() {
        Lifetime guard = guard();
        if (guard != null) {
            guard.check();
        }
    }

    <R> R whileOpen(Supplier<R> read) {
        Lifetime guard = guard();
        try {
            return guard == null ? read.get() : guard.get(read);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @SuppressWarnings("unchecked")
    private <T> T ask(Info<O, T> key) {
        if (!key.appliesTo((O) this)) {
            throw new UnsupportedOperationException(key + " needs "
                    + key.requirement().orElse(key.backend().toString()) + ", which " + this + " lacks.");
        }
        T answer = whileOpen(() -> key.read((O) this));
        if (key.isConstant()) {
            keep(key.index, answer);
        }
        return answer;
    }

    private synchronized void keep(int index, Object answer) {
        @Nullable Object[] grown = Arrays.copyOf(answers, Math.max(answers.length, index + 1));
        grown[index] = answer;
        answers = grown;
    }
}
