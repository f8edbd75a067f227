package dev.gatun;

import java.io.Serial;
import java.util.List;

/** Device code did not compile or link. The message holds the whole log. */
public final class BuildException extends StatusException {
    @Serial
    private static final long serialVersionUID = 1;

    private final String log;

    public BuildException(Status status, String call, String message, String log) {
        super(status, call, message);
        this.log = log;
    }

    public String log() {
        return log;
    }

    public List<Diagnostic> diagnostics() {
        return Diagnostic.parse(log);
    }
}
