package dev.gatun;

import java.io.Serializable;

/**
 * A driver's status code.
 *
 * @param name as in the C header, or {@code UNKNOWN_..._STATUS} for a code that is newer than this library
 */
public record Status(String name, int code, String meaning) implements Serializable {
    @Override
    public String toString() {
        return name + " (" + code + ")";
    }
}
