package dev.gatun.driver;

public interface NativeDevice {
    long handle();

    Traits traits();

    NativeContext open();
}
