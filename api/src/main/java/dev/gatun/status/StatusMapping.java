package dev.gatun.status;

import dev.gatun.BuildException;
import dev.gatun.DeviceFaultException;
import dev.gatun.OutOfDeviceMemoryException;
import dev.gatun.Status;
import dev.gatun.StatusException;
import org.jspecify.annotations.Nullable;

/**
 * Turns the statuses of one device or context into exceptions. After a kernel's fault it keeps that first failure, and
 * gives it as the cause of each later one.
 */
public final class StatusMapping {
    private final StatusTable table;
    private final String where;
    private volatile @Nullable DeviceFaultException fault;

    /** Messages name {@code where}: a device id, or nothing. */
    public StatusMapping(StatusTable table, String where) {
        this.table = table;
        this.where = where.isEmpty() ? "" : " on " + where;
    }

    public void check(int code, String call) {
        if (code != 0) {
            throw failure(code, call, table.status(code).meaning());
        }
    }

    /** For a call that reports on queued work, where OpenCL gives a kernel's fault no status of its own. */
    public void checkWork(int code, String call) {
        if (code != 0 && table.isOutOfMemory(code)) {
            check(code, call);
        }
        checkCommand(code, call);
    }

    /** For the status of a command that was queued and did not run, whatever the reason. */
    public void checkCommand(int code, String call) {
        if (code != 0) {
            throw fault(table.status(code), call, table.status(code).meaning());
        }
    }

    /** For a call that frees something. A fault is the business of the calls that wait, and must not stop a clean-up. */
    public void checkRelease(int code, String call) {
        if (code != 0 && !isDead() && !table.isFault(code)) {
            check(code, call);
        }
    }

    public StatusException failure(int code, String call, String detail) {
        Status status = table.status(code);
        if (table.isFault(code) || isDead()) {
            return fault(status, call, detail);
        }
        String message = message(status, call, detail);
        return table.isOutOfMemory(code)
                ? new OutOfDeviceMemoryException(status, call, message)
                : new StatusException(status, call, message);
    }

    public BuildException buildFailure(int code, String call, String log, String advice) {
        Status status = table.status(code);
        return new BuildException(status, call, message(status, call, status.meaning()) + advice + "\n" + log, log);
    }

    public boolean isDead() {
        return fault != null;
    }

    public void checkAlive() {
        DeviceFaultException first = fault;
        if (first != null) {
            throw dead(first);
        }
    }

    private synchronized DeviceFaultException fault(Status status, String call, String detail) {
        DeviceFaultException first = fault;
        if (first != null) {
            return dead(first);
        }
        DeviceFaultException found = new DeviceFaultException(status, call, message(status, call, detail));
        fault = found;
        return found;
    }

    private DeviceFaultException dead(DeviceFaultException first) {
        String remedy = table == StatusTable.CUDA
                ? "Only a new process can use the device again."
                : "Open a new one; on NVIDIA's driver, in a new process.";
        DeviceFaultException later = new DeviceFaultException(
                first.status(),
                first.call(),
                "The context" + where + " is dead after an earlier " + first.status() + ". " + remedy);
        later.initCause(first);
        return later;
    }

    private String message(Status status, String call, String detail) {
        return call + " failed" + where + " with " + status + ": " + detail + ".";
    }
}
