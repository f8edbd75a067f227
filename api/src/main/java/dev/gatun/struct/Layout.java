package dev.gatun.struct;

import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How one Java type lies in a device's memory. */
public sealed interface Layout {
    Class<?> java();

    int size();

    int alignment();

    /** What the device compiler must say of it. An array has the kind of its elements. */
    default CType type() {
        return switch (this) {
            case Value value -> new CType(value.scalar, 1, size(), alignment());
            case Lanes lanes -> new CType(lanes.lane.scalar, lanes.width, size(), alignment());
            case Repeated array ->
                new CType(array.element.type().scalar(), array.element.type().width(), size(), alignment());
            case Struct _, Union _ -> new CType(Scalar.STRUCT, 1, size(), alignment());
        };
    }

    /** A primitive, a half or an enum. */
    record Value(Class<?> java, Scalar scalar) implements Layout {
        @Override
        public int size() {
            return scalar.bytes;
        }

        @Override
        public int alignment() {
            return scalar.bytes;
        }
    }

    record Lanes(Class<?> java, Value lane, int width, int size, int alignment) implements Layout {}

    record Repeated(Class<?> java, Layout element, int length) implements Layout {
        @Override
        public int size() {
            return element.size() * length;
        }

        @Override
        public int alignment() {
            return element.alignment();
        }
    }

    record Struct(Class<?> java, List<Member> members, int size, int alignment) implements Layout {}

    /** An {@code int} tag, then at {@code offset} the variant that the tag numbers. */
    record Union(Class<?> java, List<Struct> variants, int offset, int size, int alignment) implements Layout {
        /** The variant's name within the union. */
        static String memberName(Struct variant) {
            String name = variant.java().getSimpleName();
            return Character.toLowerCase(name.charAt(0)) + name.substring(1);
        }
    }

    record Member(String name, Layout layout, int offset) {}

    /** Every member at any depth, named by its path in C. An array's first element stands for the rest. */
    default List<Member> paths() {
        List<Member> paths = new ArrayList<>();
        addPaths(paths, "", 0);
        return paths;
    }

    private void addPaths(List<Member> paths, String prefix, int base) {
        List<Member> members = switch (this) {
            case Struct struct -> struct.members;
            case Union union ->
                Stream.concat(
                                Stream.of(new Member("tag", new Value(int.class, Scalar.INT), 0)),
                                union.variants.stream()
                                        .map(variant ->
                                                new Member("as." + Union.memberName(variant), variant, union.offset)))
                        .toList();
            default -> List.of();
        };
        for (Member member : members) {
            String path = prefix + member.name;
            paths.add(new Member(path, member.layout, base + member.offset));
            if (member.layout instanceof Repeated array) {
                paths.add(new Member(path + "[0]", array.element, base + member.offset));
                array.element.addPaths(paths, path + "[0].", base + member.offset);
            } else {
                member.layout.addPaths(paths, path + ".", base + member.offset);
            }
        }
    }
}
