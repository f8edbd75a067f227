package dev.gatun.struct;

import dev.gatun.driver.Scalar;
import dev.gatun.struct.Layout.Lanes;
import dev.gatun.struct.Layout.Member;
import dev.gatun.struct.Layout.Repeated;
import dev.gatun.struct.Layout.Struct;
import dev.gatun.struct.Layout.Union;
import dev.gatun.struct.Layout.Value;
import dev.gatun.types.Half;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the C declarations of Java types. The same types always give the same text. */
public final class Declarer {
    private static final Pattern C_WORDS = Pattern.compile("auto|extern|inline|register|restrict|signed|sizeof|struct"
            + "|typedef|union|unsigned|bool|asm|typeof|size_t|NULL|NAN|INFINITY|_[A-Z_].*|.*[^\\w].*");
    private static final Pattern OPENCL_WORDS = Pattern.compile("global|local|constant|generic|kernel|pipe|uniform|half"
            + "|(read|write)_only|read_write|vec_step|u(char|short|int|long)");
    private static final Pattern CPP_WORDS =
            Pattern.compile("align(as|of)|(and|not|or|xor)(_eq)?|bit(and|or)|compl|concept"
                    + "|const(expr|eval|init)|decltype|delete|explicit|export|friend|mutable|namespace|noexcept|nullptr|operator"
                    + "|requires|template|typeid|typename|using|virtual");

    private final boolean cudaLanguage;
    private final StringBuilder out = new StringBuilder();
    private final Map<String, Class<?>> declared = new HashMap<>();

    /** Each switch over a tag, by its offsets, and the function that holds it. */
    private final Map<List<Integer>, String> switches = new HashMap<>();

    /** OpenCL C that is translated for CUDA has OpenCL's language and CUDA's layout. */
    public Declarer(List<Class<?>> types, boolean cudaLanguage, boolean cudaLayout) {
        this.cudaLanguage = cudaLanguage;
        types.forEach(type -> typeName(Layouts.of(type, cudaLayout)));
    }

    public String text() {
        return out.toString();
    }

    public boolean declares(String name, Class<?> type) {
        return declared.get(name) == type;
    }

    /** Declares the type if need be. */
    private String typeName(Layout layout) {
        return switch (layout) {
            case Value value when !value.java().isEnum() -> scalar(value.scalar());
            case Lanes lanes -> vector(lanes);
            case Repeated array -> typeName(array.element());
            default -> {
                String name = checked(layout.java().getSimpleName(), layout.java());
                Class<?> other = declared.putIfAbsent(name, layout.java());
                if (other == null) {
                    declare(name, layout);
                } else if (other != layout.java()) {
                    throw new IllegalArgumentException(
                            other.getName() + " and " + layout.java().getName() + " would have one name in C.");
                }
                yield name;
            }
        };
    }

    private void declare(String name, Layout layout) {
        if (layout instanceof Struct struct) {
            String members = struct.members().stream()
                    .map(member -> member(member, struct))
                    .collect(Collectors.joining());
            out.append("typedef struct " + name + " {\n" + (members.isEmpty() ? "    char unused;\n" : members) + "} "
                    + name + ";\n");
        } else if (layout instanceof Union union) {
            declare(name, union);
        } else {
            out.append("typedef int " + name + ";\n");
            constants(layout, Stream.of(layout.java().getEnumConstants()).map(constant -> ((Enum<?>) constant).name()));
        }
    }

    private String member(Member member, Struct owner) {
        return "    " + typeName(member.layout()) + " " + checked(member.name(), owner.java())
                + (member.layout() instanceof Repeated array ? "[" + array.length() + "];\n" : ";\n");
    }

    private void declare(String name, Union union) {
        String variants = union.variants().stream()
                .map(variant -> " " + typeName(variant) + " " + checked(Union.memberName(variant), union.java()) + ";")
                .collect(Collectors.joining());
        constants(union, union.variants().stream().map(variant -> variant.java().getSimpleName()));
        out.append("typedef struct " + name + " {\n    int tag;\n    union {" + variants + " } as;\n} " + name + ";\n");
        for (Member field : union.variants().getFirst().members()) {
            List<Integer> offsets = union.variants().stream()
                    .flatMap(variant -> variant.members().stream())
                    .filter(member -> member.name().equals(field.name())
                            && member.layout().equals(field.layout()))
                    .map(member -> union.offset() + member.offset())
                    .toList();
            if (offsets.size() == union.variants().size()) {
                String type = typeName(field.layout());
                boolean array = field.layout() instanceof Repeated;
                String place =
                        "((const " + type + "*) ((const char*) &value + " + offsetFunction(offsets) + "(value.tag)))";
                function(
                        type + " " + name + "_" + field.name() + "(" + name + " value" + (array ? ", int i)" : ")"),
                        "    return " + place + (array ? "[i];\n" : "[0];\n"));
            }
        }
    }

    private String offsetFunction(List<Integer> offsets) {
        return switches.computeIfAbsent(offsets, key -> {
            String name = "gatun_offset_" + switches.size();
            String cases = IntStream.range(1, offsets.size())
                    .mapToObj(tag -> "    case " + tag + ": return " + offsets.get(tag) + ";\n")
                    .collect(Collectors.joining());
            function(
                    "int " + name + "(int tag)",
                    "    switch (tag) {\n" + cases + "    default: return " + offsets.getFirst() + ";\n    }\n");
            return name;
        });
    }

    private void function(String head, String body) {
        out.append((cudaLanguage ? "__device__ inline " : "__attribute__((unused)) static inline ") + head + " {\n"
                + body + "}\n");
    }

    private void constants(Layout owner, Stream<String> names) {
        String list = names.map(name -> checked(owner.java().getSimpleName() + "_" + name, owner.java()))
                .collect(Collectors.joining(", "));
        out.append(list.isEmpty() ? "" : "enum { " + list + " };\n");
    }

    /** OpenCL C allows no {@code bool} in a kernel's structs, and no {@code half} without an extension. */
    private String scalar(Scalar scalar) {
        if (scalar == Scalar.HALF && cudaLanguage && declared.putIfAbsent("__half", Half.class) == null) {
            out.append("#include <cuda_fp16.h>\n");
        }
        return switch (scalar) {
            case BOOL -> cudaLanguage ? "bool" : "uchar";
            case CHAR -> cudaLanguage ? "signed char" : "char";
            case USHORT -> "unsigned short";
            case LONG -> cudaLanguage ? "long long" : "long";
            case HALF -> cudaLanguage ? "__half" : "ushort";
            default -> scalar.cName();
        };
    }

    private String vector(Lanes lanes) {
        Scalar lane = lanes.lane().scalar();
        if (!cudaLanguage) {
            return (lane == Scalar.HALF ? "ushort" : lane.cName()) + lanes.width();
        }
        if (!lanes.type().isStructOnCuda()) {
            return (lane == Scalar.LONG ? "longlong" : lane.cName()) + lanes.width();
        }

        String name = lanes.java().getSimpleName();
        if (declared.putIfAbsent(name, lanes.java()) == null) {
            String members = scalar(lane) + " "
                    + Stream.of(lanes.java().getRecordComponents())
                            .map(RecordComponent::getName)
                            .collect(Collectors.joining(", "));
            out.append("struct __align__(" + lanes.alignment() + ") " + name + " { " + members + "; };\n");
        }
        return name;
    }

    private String checked(String name, Class<?> owner) {
        if (C_WORDS.matcher(name).matches()
                || (cudaLanguage ? CPP_WORDS : OPENCL_WORDS).matcher(name).matches()
                || name.matches(
                        "char|short|int|long|float|double|case|default|switch|void|const|static|enum|if|for|do|class|new")) {
            throw new IllegalArgumentException("'" + name + "' in " + owner.getSimpleName()
                    + " is a keyword or no name in " + (cudaLanguage ? "CUDA C++" : "OpenCL C") + ". Rename it.");
        }
        return name;
    }
}
