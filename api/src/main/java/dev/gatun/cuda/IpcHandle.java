package dev.gatun.cuda;

import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a buffer for another process, while its own process keeps it open. {@link #toString} and {@link #parse} carry
 * it as one line of text.
 *
 * @param memory the driver's handle, in hexadecimal
 * @param offset where the elements start in that memory, in bytes
 * @param arrayType the {@linkplain Class#getName name} of the buffer's array class
 */
public record IpcHandle(String memory, long offset, long bytes, String arrayType) implements Serializable {
    private static final Pattern TEXT = Pattern.compile("([0-9a-f]{128}):(\\d{1,18}):(\\d{1,18}):(\\S+)");

    public IpcHandle {
        match(memory + ":" + offset + ":" + bytes + ":" + arrayType);
    }

    public static IpcHandle parse(String text) {
        Matcher parts = match(text.strip());
        return new IpcHandle(
                parts.group(1), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)), parts.group(4));
    }

    @Override
    public String toString() {
        return memory + ":" + offset + ":" + bytes + ":" + arrayType;
    }

    private static Matcher match(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Expected the text of a handle from Cuda.export, got '" + text + "'.");
        }
        return parts;
    }
}
