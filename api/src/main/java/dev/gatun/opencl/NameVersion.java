package dev.gatun.opencl;

import dev.gatun.Version;

/** An extension, feature, language or built-in kernel, and its version. */
public record NameVersion(String name, Version version) {
    @Override
    public String toString() {
        return name + " " + version;
    }
}
