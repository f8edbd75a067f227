package dev.gatun;

import java.io.Serial;

/** There was no room, even after unused pooled memory was freed. The context stays usable. */
public final class OutOfDeviceMemoryException extends StatusException {
    @Serial
    private static final long serialVersionUID = 1;

    public OutOfDeviceMemoryException(Status status, String call, String message) {
        super(status, call, message);
    }
}
