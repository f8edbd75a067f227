package dev.gatun;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A typed query. The keys are in tables such as {@code ClDeviceInfo} and {@code CuDeviceInfo}: {@code int units =
 * device.get(ClDeviceInfo.MAX_COMPUTE_UNITS)}.
 *
 * @param <O> what it can be asked of
 * @param <T> the answer's type
 */
public abstract class Info<O, T> {
    /** What a number counts. */
    public enum Unit {
        NONE,
        BYTES,
        KIBIBYTES,
        BITS,
        KILOHERTZ,
        MEGAHERTZ,
        /** An address or identifier, best read in hexadecimal. */
        HEX
    }

    private static final AtomicInteger COUNT = new AtomicInteger();

    /** Where owners keep the answer. */
    final int index = COUNT.getAndIncrement();

    /** For Gatun's own tables. */
    protected Info() {}

    /** As in C, such as {@code CL_DEVICE_NAME}. */
    public abstract String name();

    /** The value of the C constant, or -1 for an answer that a call of its own gives. */
    public abstract int code();

    public abstract Backend backend();

    /** A heading for reports. */
    public abstract String group();

    public abstract Unit unit();

    /** The version or extension that it needs, or empty if every device of its backend has it. */
    public abstract Optional<String> requirement();

    public abstract boolean appliesTo(O owner);

    /** The answer in C's words, as {@code clinfo --raw} prints it. Values that Gatun has no name for show as numbers. */
    public abstract String text(O owner);

    /** The same query, answered as the driver's number. An enum's {@code UNKNOWN} keeps its value here. */
    public abstract Info<O, Long> asNumber();

    /** Asks the driver. The key applies, and the owner is kept open meanwhile. */
    protected abstract T read(O owner);

    /** Whether the answer can be kept. */
    protected abstract boolean isConstant();

    @Override
    public final String toString() {
        return name();
    }
}
