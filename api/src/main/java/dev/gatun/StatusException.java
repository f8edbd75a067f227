package dev.gatun;

import java.io.Serial;

/** A driver call returned an error. */
public class StatusException extends GatunException {
    @Serial
    private static final long serialVersionUID = 1;

    private final Status status;
    private final String call;

    public StatusException(Status status, String call, String message) {
        super(message);
        this.status = status;
        this.call = call;
    }

    public Status status() {
        return status;
    }

    /** The C function that failed. */
    public String call() {
        return call;
    }
}
