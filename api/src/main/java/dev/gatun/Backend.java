package dev.gatun;

import java.util.List;
import java.util.Locale;

/** The native API behind a device. */
public enum Backend {
    CUDA,
    OPENCL;

    /** Why this backend's driver, or one of its platforms or devices, could not be used. Starts the driver. */
    public List<String> problems() {
        return Discovered.of(this).problems();
    }

    /** The first part of its devices' ids. */
    String prefix() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return this == CUDA ? "CUDA" : "OpenCL";
    }
}
