package dev.gatun.processor;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import dev.gatun.CommandQueue;
import dev.gatun.DeviceBuffer;
import dev.gatun.Event;
import dev.gatun.Grid;
import dev.gatun.LocalMemory;
import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.launch.Given;
import dev.gatun.launch.Given.Form;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** One method of a kernel interface, with its types as that interface inherits them. */
record KernelMethod(ExecutableElement method, ExecutableType inherited, BiConsumer<Element, String> errors) {
    private static final Pattern VECTOR =
            Pattern.compile("dev\\.gatun\\.types\\.(Byte|Short|Int|Long|Half|Float|Double)(\\d*)");

    static boolean isClose(ExecutableElement method) {
        return method.getSimpleName().contentEquals("close")
                && method.getParameters().isEmpty();
    }

    String name() {
        return method.getSimpleName().toString();
    }

    boolean hasQueue() {
        return parameterIs(0, CommandQueue.class);
    }

    boolean hasGrid() {
        return parameterIs(hasQueue() ? 1 : 0, Grid.class);
    }

    boolean returnsEvent() {
        return nameOf(method.getReturnType()).equals(Event.class.getName());
    }

    /** The parameters after the grid. */
    List<? extends VariableElement> arguments() {
        return method.getParameters()
                .subList(hasQueue() ? 2 : 1, method.getParameters().size());
    }

    TypeMirror typeOf(VariableElement parameter) {
        return inherited.getParameterTypes().get(method.getParameters().indexOf(parameter));
    }

    /** Reports what is wrong with the method by itself, and returns whether nothing is. */
    boolean check() {
        List<String> faults = new ArrayList<>();
        if (method.getReturnType().getKind() != TypeKind.VOID && !returnsEvent()) {
            faults.add(name() + " must return void or Event, not " + method.getReturnType()
                    + ". Results go into a buffer.");
        }
        if (!method.getTypeParameters().isEmpty() || method.isVarArgs()) {
            faults.add(name() + " cannot be generic or take varargs.");
        }
        if (!hasGrid()) {
            faults.add(name() + " must take a Grid first, or a CommandQueue and then a Grid.");
        }
        faults.forEach(fault -> errors.accept(method, fault));
        boolean sound = faults.isEmpty();
        for (VariableElement argument : hasGrid() ? arguments() : List.<VariableElement>of()) {
            if (given(typeOf(argument)).isEmpty()) {
                errors.accept(
                        argument,
                        "A kernel cannot take a " + typeOf(argument)
                                + ". Use a primitive, a record, an enum, a DeviceBuffer of those, or LocalMemory.");
                sound = false;
            }
        }
        return sound;
    }

    static Optional<Given> given(TypeMirror type) {
        String shown = type.toString().replaceAll("(\\w+\\.)+", "");
        if (nameOf(type).equals(LocalMemory.class.getName())) {
            return Optional.of(new Given(Form.LOCAL, CType.UNKNOWN, shown));
        } else if (nameOf(type).matches("dev\\.gatun\\.(Image|Image\\.Texture|Sampler)")) {
            return Optional.of(new Given(Form.OBJECT, CType.UNKNOWN, shown));
        } else if (nameOf(type).equals(MemorySegment.class.getName())
                || nameOf(type).equals("dev.gatun.cuda.TensorMap")) {
            return Optional.of(new Given(Form.VALUE, CType.UNKNOWN, shown));
        } else if (!nameOf(type).equals(DeviceBuffer.class.getName())) {
            return cType(type).map(value -> new Given(Form.VALUE, value, shown));
        }
        return elementOf(type)
                .map(KernelMethod::cType)
                .orElse(Optional.of(CType.UNKNOWN))
                .map(element -> new Given(Form.BUFFER, element, shown));
    }

    /** The class that stands for a parameter in the check at load. */
    static TypeName token(TypeMirror type) {
        return nameOf(type).equals(DeviceBuffer.class.getName())
                ? ArrayTypeName.of(elementOf(type).map(TypeName::get).orElse(TypeName.get(Object.class)))
                : TypeName.get(type) instanceof com.palantir.javapoet.ParameterizedTypeName generic
                        ? generic.rawType()
                        : TypeName.get(type);
    }

    private static Optional<TypeMirror> elementOf(TypeMirror buffer) {
        return ((DeclaredType) buffer)
                .getTypeArguments().stream()
                        .filter(argument -> argument.getKind() == TypeKind.ARRAY)
                        .map(argument -> ((ArrayType) argument).getComponentType())
                        .findFirst();
    }

    private static Optional<CType> cType(TypeMirror type) {
        Matcher vector = VECTOR.matcher(nameOf(type));
        if (type.getKind().isPrimitive() || vector.matches()) {
            String lane = type.getKind().isPrimitive()
                    ? type.getKind().name()
                    : vector.group(1).toUpperCase(Locale.ROOT);
            Scalar scalar = Scalar.valueOf(
                    Map.of("BOOLEAN", "BOOL", "BYTE", "CHAR", "CHAR", "USHORT").getOrDefault(lane, lane));
            return Optional.of(new CType(
                    scalar,
                    type.getKind().isPrimitive() || vector.group(2).isEmpty() ? 1 : Integer.parseInt(vector.group(2)),
                    0,
                    1));
        }
        if (type.getKind() != TypeKind.DECLARED) {
            return Optional.empty();
        }
        Element element = ((DeclaredType) type).asElement();
        boolean struct = element.getKind() == ElementKind.RECORD
                || (element.getKind() == ElementKind.INTERFACE
                        && element.getModifiers().contains(Modifier.SEALED));
        return struct || element.getKind() == ElementKind.ENUM
                ? Optional.of(new CType(struct ? Scalar.STRUCT : Scalar.INT, 1, 0, 1))
                : Optional.empty();
    }

    private boolean parameterIs(int index, Class<?> type) {
        return index < method.getParameters().size()
                && nameOf(inherited.getParameterTypes().get(index)).equals(type.getName());
    }

    private static String nameOf(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED
                ? ((TypeElement) ((DeclaredType) type).asElement())
                        .getQualifiedName()
                        .toString()
                : "";
    }
}
