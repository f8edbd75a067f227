package dev.gatun;

import dev.gatun.memory.Element;
import dev.gatun.memory.Primitive;

/**
 * A kernel argument that gives each group its own uninitialized local memory. In OpenCL C it goes to a {@code __local}
 * pointer. In CUDA C++ it follows the last parameter, and sizes the {@code extern __shared__} array.
 */
public record LocalMemory(Class<?> arrayType, long length) {
    public LocalMemory {
        if (!arrayType.isArray() || length < 0) {
            throw new IllegalArgumentException("Local memory needs an array type and a length of 0 or more, got "
                    + arrayType.getSimpleName() + " and " + length + ".");
        }
    }

    public static LocalMemory of(Class<?> arrayType, long length) {
        return new LocalMemory(arrayType, length);
    }

    /** Serves a pointer of any type. */
    public static LocalMemory bytes(long bytes) {
        return new LocalMemory(Void[].class, bytes);
    }

    Element element(Context context) {
        return arrayType == Void[].class ? Primitive.UNTYPED : context.element(arrayType);
    }

    @Override
    public String toString() {
        return "LocalMemory["
                + (arrayType == Void[].class
                        ? length + " bytes"
                        : arrayType.getComponentType().getSimpleName() + "[" + length + "]")
                + "]";
    }
}
