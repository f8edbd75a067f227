package dev.gatun.struct;

import static java.util.Objects.requireNonNull;

import dev.gatun.driver.Scalar;
import dev.gatun.memory.Primitive;
import dev.gatun.struct.Layout.Member;
import dev.gatun.struct.Layout.Struct;
import dev.gatun.struct.Layout.Value;
import dev.gatun.types.Half;
import dev.gatun.types.Length;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Lays out Java types as a backend's compiler lays out the matching C types. */
public final class Layouts {
    private static final int LARGEST = 64 << 10;
    private static final int DEEPEST = 32;

    /** Variants share their bytes, so the size alone does not bound the work. */
    private static final int MOST_MEMBERS = 20_000;

    private final boolean cuda;
    private final List<Class<?>> enclosing = new ArrayList<>();

    private int seen;

    private Layouts(boolean cuda) {
        this.cuda = cuda;
    }

    /** Throws {@link IllegalArgumentException}, naming the component, for a type that has no layout. */
    public static Layout of(Class<?> type, boolean cuda) {
        return new Layouts(cuda).layout(type, type.getSimpleName());
    }

    /** Whether it is of a kind that can have a layout. */
    public static boolean covers(Class<?> type) {
        return type.isRecord() || type.isEnum() || (type.isInterface() && type.isSealed());
    }

    private Layout layout(Class<?> type, String where) {
        if (++seen > MOST_MEMBERS) {
            throw new IllegalArgumentException(enclosing.getFirst().getSimpleName() + " is above the limit of "
                    + MOST_MEMBERS + " members, with those of nested types counted in.");
        }
        if (type.isPrimitive()) {
            return new Value(
                    type, requireNonNull(Primitive.of(type.arrayType())).type().scalar());
        }
        if (type.isEnum() || type == Half.class) {
            return new Value(type, type.isEnum() ? Scalar.INT : Scalar.HALF);
        }
        if (!covers(type)) {
            throw new IllegalArgumentException(
                    where + " is a " + type.getSimpleName() + ", which a device cannot hold."
                            + " Use primitives, enums, records, sealed interfaces of records, Half, vectors, or arrays with @Length.");
        }
        if (enclosing.contains(type) || enclosing.size() == DEEPEST) {
            throw new IllegalArgumentException(where + " contains itself, or nests more than " + DEEPEST + " deep.");
        }
        enclosing.add(type);
        Layout layout = type.isInterface() ? union(type) : isVector(type) ? lanes(type) : struct(type);
        enclosing.removeLast();
        return layout;
    }

    private static boolean isVector(Class<?> type) {
        return type.getPackage() == Half.class.getPackage();
    }

    /** OpenCL pads three lanes to four and aligns to the whole size. CUDA does neither, and aligns to 16 at most. */
    private Layout lanes(Class<?> type) {
        int width = type.getRecordComponents().length;
        Value lane = (Value) layout(type.getRecordComponents()[0].getType(), type.getSimpleName());
        int size = lane.size() * (width == 3 && !cuda ? 4 : width);
        return new Layout.Lanes(type, lane, width, size, !cuda ? size : width == 3 ? lane.size() : Math.min(size, 16));
    }

    private Struct struct(Class<?> type) {
        List<Member> members = new ArrayList<>();
        int end = 0;
        int alignment = 1;
        for (RecordComponent component : type.getRecordComponents()) {
            Layout layout = component(component, type.getSimpleName() + "." + component.getName());
            members.add(new Member(component.getName(), layout, aligned(end, layout.alignment())));
            end = bounded(type.getSimpleName(), (long) members.getLast().offset() + layout.size());
            alignment = Math.max(alignment, layout.alignment());
        }
        return new Struct(type, members, aligned(Math.max(1, end), alignment), alignment);
    }

    private Layout component(RecordComponent component, String where) {
        Class<?> type = component.getType();
        Length length = component.getAnnotation(Length.class);
        if (!type.isArray() && length == null) {
            return layout(type, where);
        }
        if (!type.isArray() || length == null || length.value() < 1) {
            throw new IllegalArgumentException(where + ": an array, and nothing else, needs a @Length of 1 or more.");
        }
        Layout element = layout(type.getComponentType(), where + "[0]");
        bounded(where, (long) element.size() * length.value());
        return new Layout.Repeated(type, element, length.value());
    }

    /** Variants are in the order of their names, since reflection promises none. */
    private Layout union(Class<?> type) {
        List<Struct> variants = new ArrayList<>();
        for (Class<?> variant : leaves(type)
                .distinct()
                .sorted(Comparator.comparing(Class::getSimpleName))
                .toList()) {
            String where = type.getSimpleName() + "'s variant " + variant.getSimpleName();
            if (!variant.isRecord() || !(layout(variant, where) instanceof Struct struct)) {
                throw new IllegalArgumentException(where + " must be a record.");
            }
            variants.add(struct);
        }
        int inner = variants.stream().mapToInt(Struct::alignment).max().orElse(1);
        int offset = aligned(Integer.BYTES, inner);
        int alignment = Math.max(Integer.BYTES, inner);
        int largest = aligned(variants.stream().mapToInt(Struct::size).max().orElse(1), inner);
        return new Layout.Union(
                type, variants, offset, bounded(type.getSimpleName(), aligned(offset + largest, alignment)), alignment);
    }

    private static Stream<Class<?>> leaves(Class<?> type) {
        return type.isInterface() && type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(Layouts::leaves)
                : Stream.of(type);
    }

    private static int aligned(int offset, int alignment) {
        return (offset + alignment - 1) & -alignment;
    }

    private static int bounded(String where, long size) {
        if (size > LARGEST) {
            throw new IllegalArgumentException(where + " is above the limit of " + LARGEST + " bytes for one element.");
        }
        return (int) size;
    }
}
