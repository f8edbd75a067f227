package dev.gatun.driver;

/** Where a buffer's memory lies. */
public enum Placement {
    DEVICE,
    /** At one address for the host and the device; the driver moves the pages. */
    SHARED,
    /** In host memory that the device can reach. */
    MAPPED
}
