package dev.gatun;

import java.io.Serial;

/**
 * A kernel failed while it ran, and the context is dead. Each later call throws one of these, with the first as its
 * cause. Closing still works.
 */
public final class DeviceFaultException extends StatusException {
    @Serial
    private static final long serialVersionUID = 1;

    public DeviceFaultException(Status status, String call, String message) {
        super(status, call, message);
    }
}
