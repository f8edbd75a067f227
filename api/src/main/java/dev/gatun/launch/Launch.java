package dev.gatun.launch;

import static java.util.Objects.requireNonNull;

import dev.gatun.driver.Arguments;
import dev.gatun.driver.CType;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature.Shared;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import dev.gatun.memory.Scratch;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One launch, filled in argument by argument. Each setter holds the rule for its kind of argument, and returns false if
 * the next parameter does not take it. Reusable, so that launching allocates nothing.
 */
public final class Launch implements Command {
    private static final Slot SURPLUS = new Slot("", "", Passing.OBJECT, CType.UNKNOWN, true);

    public final Arguments arguments;
    /** For each parameter, the place of its memory in {@link #claims}, or -1. */
    private final int[] claimOf;

    private final Claims claims = new Claims();
    private final Entry entry;

    /** The entry's tables, one load closer. */
    private final byte[] plain;

    private final boolean[] written;
    private final long[] words;

    /** What {@link Geometry} was last asked, and so what {@link #arguments} holds the answer to. */
    final long[] asked = new long[5];

    private int count;
    private int globals;
    private boolean misaligned;

    /** A recorded launch has a launcher to itself, where its arguments stay set. */
    private NativeKernel.@Nullable Launcher own;

    public Launch(Entry entry) {
        this.entry = entry;
        this.plain = entry.plain;
        this.written = entry.written;
        this.arguments = new Arguments(entry.arity());
        this.words = arguments.words;
        this.claimOf = new int[entry.arity()];
        Arrays.fill(claimOf, -1);
    }

    /** Starts over. The last buffers stay reachable, so a launch that waits for reuse must be held only weakly. */
    public void clear() {
        claims.clear();
        count = 0;
        globals = 0;
        if (arguments.sliced) {
            arguments.sliced = false;
            misaligned = false;
            Arrays.fill(arguments.starts, 0);
            Arrays.fill(arguments.spans, 0);
        }
        if (!arguments.plain) {
            arguments.plain = true;
            arguments.localBytes = 0;
            Arrays.fill(arguments.sizes, 0);
        }
    }

    public Entry entry() {
        return entry;
    }

    /** How many arguments have been taken. */
    public int count() {
        return count;
    }

    public Slot next() {
        return count < entry.slots.length ? entry.slots[count] : SURPLUS;
    }

    public boolean integer(long value, int bytes) {
        if (plain[count] == bytes) {
            return word(value);
        }
        Slot slot = next();
        return slot.passing() == Passing.VALUE && Conversions.holds(slot.type(), value, bytes) && take(value, bytes);
    }

    public boolean real(float value) {
        if (plain[count] == -Float.BYTES) {
            return word(Float.floatToRawIntBits(value));
        }
        CType type = next().type();
        return type.scalar() == Scalar.DOUBLE
                ? real((double) value)
                : exactly(Scalar.FLOAT, Float.floatToRawIntBits(value));
    }

    public boolean real(double value) {
        long bits = Double.doubleToRawLongBits(value);
        return plain[count] == -Double.BYTES ? word(bits) : exactly(Scalar.DOUBLE, bits);
    }

    public boolean flag(boolean value) {
        return exactly(Scalar.BOOL, value ? 1 : 0) || (next().type().scalar().bytes == 1 && integer(value ? 1 : 0, 1));
    }

    private boolean exactly(Scalar scalar, long bits) {
        Slot slot = next();
        return slot.passing() == Passing.VALUE && Conversions.is(slot.type(), scalar) && take(bits, scalar.bytes);
    }

    /** Takes a struct or vector of so many bytes, and returns the place to put them. */
    public @Nullable MemorySegment blob(long bytes, CType type) {
        Slot slot = next();
        if (slot.passing() != Passing.VALUE
                || (slot.type().size() == 0
                        ? bytes > Arguments.LARGEST_UNSIZED
                        : slot.type().size() != bytes)
                || bytes == 0
                || (type.scalar() != Scalar.UNKNOWN && !Conversions.isAlso(slot.type(), type))) {
            return null;
        }
        MemorySegment blob = arguments.blobs[count];
        if (blob == null || blob.byteSize() != bytes) {
            blob = MemorySegment.ofArray(new byte[(int) bytes]);
            arguments.blobs[count] = blob;
        }
        arguments.plain = false;
        claimOf[count] = -1;
        arguments.sizes[count++] = Arguments.IN_BLOB;
        return blob;
    }

    public static Object contextOf(Descriptor descriptor) {
        return descriptor.context;
    }

    public boolean descriptor(Descriptor descriptor) {
        descriptor.region.check();
        MemorySegment blob = blob(descriptor.bytes.byteSize(), CType.UNKNOWN);
        if (blob != null) {
            blob.copyFrom(descriptor.bytes);
            claims.add(descriptor.region, true);
        }
        return blob != null;
    }

    public boolean takesBuffer(CType element) {
        return Conversions.takesBuffer(next(), element);
    }

    /** A buffer of a type that the next parameter {@linkplain #takesBuffer takes}. */
    public void buffer(Region region) {
        int index = count++;
        claimOf[index] = claims.count();
        claims.add(region, written[index]);
        words[index] = region.block.handle + region.offset;
        if (!region.whole) {
            arguments.sliced = true;
            arguments.starts[index] = region.offset;
            arguments.spans[index] = region.bytes;
            misaligned |= (region.offset & (entry.alignment(index) - 1)) != 0;
        }
    }

    /** An image, a texture or a sampler, for a parameter of the given type. */
    public boolean object(String typeName, Region region, long handle) {
        Slot slot = next();
        boolean unknown = slot.passing() == Passing.VALUE && Conversions.takesBuffer(slot, CType.UNKNOWN);
        if (!unknown && (slot.passing() != Passing.OBJECT || !slot.typeName().equals(typeName))) {
            return false;
        }
        for (int i = 0; i < count && typeName.startsWith("image"); i++) {
            if (claimOf[i] >= 0 && words[i] == handle && (written[i] || written[count])) {
                throw entry.refusal(
                        "arguments '" + entry.slots[i].name() + "' and '" + slot.name()
                                + "' are one image, and OpenCL lets no kernel write that through one and use it through the other.");
            }
        }
        claimOf[count] = claims.count();
        claims.add(region, !slot.readOnly());
        return word(handle);
    }

    /** The buffer that the user gave for a parameter, if any. */
    @Nullable
    Region region(int index) {
        return claimOf[index] < 0 ? null : claims.region(claimOf[index]);
    }

    boolean hasBuffersOf(Launch other) {
        return claims().count() == other.claims().count()
                && IntStream.range(0, claims.count())
                        .allMatch(i -> claims.region(i) == other.claims.region(i)
                                && claims.writes(i) == other.claims.writes(i));
    }

    public boolean nullPointer() {
        return takesBuffer(CType.UNKNOWN) && take(0, Long.BYTES);
    }

    public boolean local(long bytes, CType element) {
        Slot slot = next();
        if (count == entry.arity() && entry.signature.shared() != Shared.NEVER) {
            count++;
        } else if (slot.passing() == Passing.LOCAL && Conversions.pointsTo(slot.type(), element)) {
            take(bytes, 0);
        } else {
            return false;
        }
        arguments.plain = false;
        arguments.localBytes += Arguments.padded(Math.min(bytes, 1L << 48));
        return true;
    }

    private boolean take(long word, int bytes) {
        claimOf[count] = -1;
        if (next().type().size() == 0 && next().passing() == Passing.VALUE) {
            arguments.plain = false;
            arguments.sizes[count] = bytes;
        }
        return word(word);
    }

    private boolean word(long word) {
        words[count++] = word;
        return true;
    }

    /** Checks what only the whole launch shows. */
    public void complete() {
        if (count == entry.plainCount && arguments.plain) {
            return;
        }
        if (!entry.signature.takes(count)) {
            throw Refusals.count(entry, count);
        }
        if (arguments.localBytes + entry.limits.localMemory() > entry.traits.localMemory()) {
            throw Refusals.localMemory(entry, arguments.localBytes);
        }
    }

    public boolean isAligned() {
        return !misaligned;
    }

    /** What to queue: this launch, or a detour around it for slices that the device cannot take where they lie. */
    public Command bridged(Scratch scratch) {
        return misaligned ? Bridge.around(this, scratch) : this;
    }

    /** Moves a buffer argument to the start of other memory. */
    void redirect(int index, Region region) {
        claims.add(region, true);
        words[index] = region.block.handle + region.offset;
        arguments.starts[index] = 0;
        arguments.spans[index] = 0;
    }

    /** Makes this a launch that a graph keeps. It must not be cleared from now on. */
    public void keep() {
        own = entry.program.get(entry::lendLauncher);
    }

    NativeKernel.Launcher launcher() {
        return requireNonNull(own);
    }

    public boolean isEmpty() {
        return arguments.global[0] == 0 || arguments.global[1] == 0 || arguments.global[2] == 0;
    }

    @Override
    public Claims claims() {
        while (globals < entry.globals.size()) {
            claims.add(entry.globals.get(globals++), true);
        }
        return claims;
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        entry.program.check(); // Closing a program takes each lane's lock before it unloads anything.
        if (!isEmpty()) {
            (own != null ? own : entry.launcher(lane)).launch(queue, arguments);
        }
    }

    @Override
    public void release() {
        if (own != null) {
            entry.takeBack(own);
            own = null;
        }
    }

    @Override
    public String name() {
        return entry.signature.name();
    }

    @Override
    public boolean isOpenEnded() {
        return true;
    }
}
