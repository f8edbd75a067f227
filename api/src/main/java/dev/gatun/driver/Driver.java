package dev.gatun.driver;

import java.util.List;

/** One backend. Found as a service, so that the object model imports no adaptor. */
public interface Driver {
    /** The first part of its devices' ids: {@code cuda} or {@code opencl}. */
    String name();

    /** Starts the backend. A missing driver is no error: it gives no platform and says why. */
    Discovery discover();

    /** The problems say why a library, platform or device is not listed. */
    record Discovery(List<NativePlatform> platforms, List<String> problems) {}

    record NativePlatform(long handle, String name, List<NativeDevice> devices) {}
}
