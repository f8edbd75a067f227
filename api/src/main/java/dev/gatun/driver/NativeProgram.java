package dev.gatun.driver;

import java.util.List;

public interface NativeProgram {
    long handle();

    String log();

    List<Signature> signatures();

    byte[] binary();

    NativeKernel kernel(Signature signature);

    /** Also closes its kernels. None may still be running. */
    void close();
}
