package dev.gatun;

import java.io.Serial;

/** A failure that is not the caller's misuse. */
public class GatunException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    public GatunException(String message) {
        super(message);
    }
}
