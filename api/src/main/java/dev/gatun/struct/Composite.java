package dev.gatun.struct;

import dev.gatun.driver.CType;
import dev.gatun.driver.Raw;
import dev.gatun.memory.Element;
import dev.gatun.memory.Span;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** The element type for a record, an enum or a sealed interface. */
public final class Composite implements Element {
    private static final ClassValue<Composite> FOR_OPENCL = cache(false);
    private static final ClassValue<Composite> FOR_CUDA = cache(true);

    public final Layout layout;
    private final CType type;
    private final boolean runsUserCode;
    private final MethodHandle writer;
    private final MethodHandle reader;

    private Composite(Class<?> java, boolean cuda) {
        this.layout = Layouts.of(java, cuda);
        this.type = layout.type();
        this.runsUserCode = UserCode.isIn(layout);
        MethodType place = MethodType.methodType(void.class, MemorySegment.class, long.class);
        try {
            this.writer = Handles.writer(layout, "the " + java.getSimpleName())
                    .asType(place.appendParameterTypes(Object.class));
            this.reader = Handles.reader(layout).asType(place.changeReturnType(Object.class));
        } catch (ReflectiveOperationException | java.lang.reflect.InaccessibleObjectException e) {
            throw new IllegalArgumentException(
                    "Cannot reach " + java.getName()
                            + ". Make it public and export its package, or open that to dev.gatun.",
                    e);
        }
    }

    public static Composite of(Class<?> java, boolean cuda) {
        return (cuda ? FOR_CUDA : FOR_OPENCL).get(java);
    }

    private static ClassValue<Composite> cache(boolean cuda) {
        return new ClassValue<>() {
            @Override
            protected Composite computeValue(Class<?> java) {
                return new Composite(java, cuda);
            }
        };
    }

    @Override
    public Class<?> arrayType() {
        return layout.java().arrayType();
    }

    @Override
    public CType type() {
        return type;
    }

    @Override
    public byte[] encode(Object value) {
        if (!layout.java().isInstance(value)) {
            throw new IllegalArgumentException(
                    "Expected a " + label() + ", got " + value.getClass().getSimpleName() + " " + value + ".");
        }
        byte[] bytes = new byte[bytes()];
        write(MemorySegment.ofArray(bytes), 0, value);
        return bytes;
    }

    public void write(MemorySegment to, long offset, Object value) {
        try {
            writer.invokeExact(to, offset, value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalArgumentException("An accessor of " + label() + " threw.", e);
        }
    }

    private Object read(long address) {
        try {
            return (Object) reader.invokeExact(Raw.MEMORY, address);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("The constructor of " + label() + " threw.", e);
        }
    }

    @Override
    public Span span(Object array, int first) {
        Object[] values = (Object[]) array;
        int size = bytes();
        return new Span() {
            /** Asked for each chunk, and a walk of the stack takes microseconds. */
            private @Nullable Boolean takesHelpers;

            @Override
            public void copyOut(long offset, long bytes, long address) {
                int i = first + (int) (offset / size);
                try {
                    for (long at = address; at < address + bytes; at += size, i++) {
                        write(Raw.MEMORY, at, values[i]);
                    }
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("Element " + i + ": " + e.getMessage(), e);
                }
            }

            @Override
            public void copyIn(long offset, long bytes, long address) {
                int i = first + (int) (offset / size);
                try {
                    for (long at = address; at < address + bytes; at += size, i++) {
                        values[i] = read(at);
                    }
                } catch (IllegalStateException e) {
                    throw new IllegalStateException("Element " + i + ": " + e.getMessage(), e);
                }
            }

            @Override
            public int unit() {
                return size;
            }

            @Override
            public boolean takesHelpers() {
                if (takesHelpers == null) {
                    takesHelpers = !runsUserCode && !UserCode.isInitializingAClass();
                }
                return takesHelpers;
            }
        };
    }

    @Override
    public String toString() {
        return label();
    }
}
