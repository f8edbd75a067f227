package dev.gatun.struct;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.gatun.driver.Scalar;
import dev.gatun.struct.Layout.Lanes;
import dev.gatun.struct.Layout.Member;
import dev.gatun.struct.Layout.Repeated;
import dev.gatun.struct.Layout.Struct;
import dev.gatun.struct.Layout.Union;
import dev.gatun.struct.Layout.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Composes a layout's writer, {@code (segment, offset, value) -> void}, and its reader, {@code (segment, offset) ->
 * value}. The JIT compiles each into straight-line code, so no element pays for reflection.
 */
@SuppressWarnings("EnumOrdinal") // the ordinal is the device's value
final class Handles {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final MethodType PLACE = methodType(void.class, MemorySegment.class, long.class);
    private static final Map<Class<?>, ValueLayout> VALUES = Map.of(
            byte.class,
            JAVA_BYTE,
            char.class,
            ValueLayout.JAVA_CHAR_UNALIGNED,
            short.class,
            JAVA_SHORT_UNALIGNED,
            int.class,
            JAVA_INT_UNALIGNED,
            long.class,
            JAVA_LONG_UNALIGNED,
            float.class,
            ValueLayout.JAVA_FLOAT_UNALIGNED,
            double.class,
            ValueLayout.JAVA_DOUBLE_UNALIGNED);

    private Handles() {}

    /** Error messages call the value {@code name}. */
    static MethodHandle writer(Layout layout, String name) throws ReflectiveOperationException {
        Class<?> java = layout.java();
        if (java.isPrimitive()) {
            return access(java, VarHandle.AccessMode.SET);
        }
        MethodHandle writer = switch (layout) {
            case Value _
            when java.isEnum() ->
                filterArguments(
                        access(int.class, VarHandle.AccessMode.SET),
                        2,
                        LOOKUP.findVirtual(Enum.class, "ordinal", methodType(int.class)));
            case Repeated array -> arrayWriter(array, name);
            case Union union -> unionWriter(union, name);
            default -> recordWriter(java, members(layout));
        };
        MethodHandle present = insertArguments(own("present", Object.class, String.class, Object.class), 0, name);
        return filterArguments(writer.asType(PLACE.appendParameterTypes(Object.class)), 2, present)
                .asType(PLACE.appendParameterTypes(java));
    }

    static MethodHandle reader(Layout layout) throws ReflectiveOperationException {
        Class<?> java = layout.java();
        MethodHandle reader = switch (layout) {
            case Value _ when java.isPrimitive() -> access(java, VarHandle.AccessMode.GET);
            case Value _
            when java.isEnum() ->
                filterReturnValue(
                        index(java, java.getEnumConstants().length),
                        MethodHandles.arrayElementGetter(Object[].class).bindTo(java.getEnumConstants()));
            case Repeated array -> arrayReader(array);
            case Union union -> unionReader(union);
            default -> recordReader(java, members(layout));
        };
        return reader.asType(PLACE.changeReturnType(java));
    }

    /** A half and a vector are records too. */
    private static List<Member> members(Layout layout) {
        return switch (layout) {
            case Struct struct -> struct.members();
            case Lanes lanes ->
                IntStream.range(0, lanes.width())
                        .mapToObj(i -> new Member(
                                lanes.java().getRecordComponents()[i].getName(),
                                lanes.lane(),
                                i * lanes.lane().size()))
                        .toList();
            default -> List.of(new Member("bits", new Value(short.class, Scalar.SHORT), 0));
        };
    }

    private static MethodHandle recordWriter(Class<?> java, List<Member> members) throws ReflectiveOperationException {
        List<MethodHandle> steps = new ArrayList<>();
        for (Member member : members) {
            Method accessor = java.getDeclaredMethod(member.name());
            accessor.setAccessible(true);
            MethodHandle writer =
                    at(member.offset(), writer(member.layout(), java.getSimpleName() + "." + member.name()));
            steps.add(filterArguments(writer, 2, LOOKUP.unreflect(accessor)));
        }
        return steps.isEmpty() ? MethodHandles.empty(PLACE.appendParameterTypes(java)) : sequence(steps);
    }

    /** A balanced tree, as the JIT stops inlining a long chain. */
    private static MethodHandle sequence(List<MethodHandle> steps) {
        int half = steps.size() / 2;
        return half == 0
                ? steps.getFirst()
                : foldArguments(sequence(steps.subList(half, steps.size())), sequence(steps.subList(0, half)));
    }

    private static MethodHandle recordReader(Class<?> java, List<Member> members) throws ReflectiveOperationException {
        Constructor<?> canonical = java.getDeclaredConstructor(
                members.stream().map(member -> member.layout().java()).toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        MethodHandle reader =
                dropArguments(LOOKUP.unreflectConstructor(canonical), members.size(), PLACE.parameterList());
        for (int i = members.size() - 1; i >= 0; i--) {
            reader = foldArguments(
                    reader, i, at(members.get(i).offset(), reader(members.get(i).layout())));
        }
        return reader;
    }

    private static MethodHandle arrayWriter(Repeated array, String name) throws ReflectiveOperationException {
        // (i, segment, offset, array)
        MethodHandle one = MethodHandles.collectArguments(
                writer(array.element(), name + "[]"), 2, MethodHandles.arrayElementGetter(array.java()));
        one = MethodHandles.permuteArguments(
                MethodHandles.collectArguments(one, 1, element(array)),
                methodType(void.class, int.class, MemorySegment.class, long.class, array.java()),
                1,
                2,
                0,
                3,
                0);
        MethodHandle length = insertArguments(
                own("length", int.class, String.class, int.class, Object.class), 0, name, array.length());
        return MethodHandles.countedLoop(
                dropArguments(length.asType(methodType(int.class, array.java())), 0, PLACE.parameterList()), null, one);
    }

    private static MethodHandle arrayReader(Repeated array) throws ReflectiveOperationException {
        // (array, i, segment, offset)
        MethodType type = methodType(void.class, array.java(), int.class, MemorySegment.class, long.class);
        MethodHandle read = MethodHandles.collectArguments(reader(array.element()), 1, element(array));
        MethodHandle one = MethodHandles.permuteArguments(
                MethodHandles.collectArguments(MethodHandles.arrayElementSetter(array.java()), 2, read),
                type,
                0,
                1,
                2,
                3,
                1);
        MethodHandle same = dropArguments(
                MethodHandles.identity(array.java()), 1, type.parameterList().subList(1, 4));
        return MethodHandles.countedLoop(
                MethodHandles.constant(int.class, array.length()),
                insertArguments(MethodHandles.arrayConstructor(array.java()), 0, array.length()),
                foldArguments(same, one));
    }

    private static MethodHandle unionWriter(Union union, String name) throws ReflectiveOperationException {
        MethodType type = PLACE.appendParameterTypes(Object.class);
        MethodHandle isInstance =
                LOOKUP.findVirtual(Class.class, "isInstance", methodType(boolean.class, Object.class));
        MethodHandle writer = MethodHandles.empty(type);
        for (int tag = 0; tag < union.variants().size(); tag++) {
            Struct variant = union.variants().get(tag);
            writer = MethodHandles.guardWithTest(
                    dropArguments(isInstance.bindTo(variant.java()), 0, PLACE.parameterList()),
                    foldArguments(
                            at(union.offset(), writer(variant, name)).asType(type),
                            insertArguments(access(int.class, VarHandle.AccessMode.SET), 2, tag)),
                    writer);
        }
        return writer;
    }

    private static MethodHandle unionReader(Union union) throws ReflectiveOperationException {
        MethodHandle[] cases = new MethodHandle[union.variants().size()];
        for (int tag = 0; tag < cases.length; tag++) {
            cases[tag] = dropArguments(
                    at(union.offset(), reader(union.variants().get(tag))).asType(PLACE.changeReturnType(Object.class)),
                    0,
                    int.class);
        }
        return foldArguments(MethodHandles.tableSwitch(cases[0], cases), index(union.java(), cases.length));
    }

    /** Reads an enum's ordinal or a union's tag, and checks it. */
    private static MethodHandle index(Class<?> java, int count) throws ReflectiveOperationException {
        return filterReturnValue(
                access(int.class, VarHandle.AccessMode.GET),
                insertArguments(own("known", int.class, Class.class, int.class, int.class), 0, java, count));
    }

    private static MethodHandle at(long offset, MethodHandle handle) throws ReflectiveOperationException {
        return filterArguments(
                handle,
                1,
                insertArguments(
                        LOOKUP.findStatic(Long.class, "sum", methodType(long.class, long.class, long.class)),
                        0,
                        offset));
    }

    /** {@code (offset, i) -> offset} of an array's element. */
    private static MethodHandle element(Repeated array) throws ReflectiveOperationException {
        return insertArguments(own("place", long.class, long.class, long.class, int.class), 0, (long)
                array.element().size());
    }

    private static MethodHandle access(Class<?> primitive, VarHandle.AccessMode mode)
            throws ReflectiveOperationException {
        MethodHandle handle = requireNonNull(VALUES.get(primitive == boolean.class ? byte.class : primitive))
                .varHandle()
                .toMethodHandle(mode);
        if (primitive != boolean.class) {
            return handle;
        }
        return mode == VarHandle.AccessMode.GET
                ? filterReturnValue(handle, own("isSet", boolean.class, byte.class))
                : MethodHandles.explicitCastArguments(handle, PLACE.appendParameterTypes(boolean.class));
    }

    private static MethodHandle own(String name, Class<?> result, Class<?>... parameters)
            throws ReflectiveOperationException {
        return LOOKUP.findStatic(Handles.class, name, methodType(result, parameters));
    }

    static boolean isSet(byte value) {
        return value != 0;
    }

    static long place(long stride, long offset, int index) {
        return offset + stride * index;
    }

    static Object present(String name, @Nullable Object value) {
        if (value == null) {
            throw new IllegalArgumentException(name + " is null, which a device cannot hold.");
        }
        return value;
    }

    static int length(String name, int declared, Object array) {
        if (Array.getLength(array) != declared) {
            throw new IllegalArgumentException(
                    name + " has @Length(" + declared + "), got an array of length " + Array.getLength(array) + ".");
        }
        return declared;
    }

    static int known(Class<?> java, int count, int index) {
        if (index < 0 || index >= count) {
            throw new IllegalStateException("The device holds " + index + " as the " + (java.isEnum() ? "value" : "tag")
                    + " of a " + java.getSimpleName() + ", which must be 0 to " + (count - 1) + ".");
        }
        return index;
    }
}
