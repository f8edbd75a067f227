package dev.gatun.adaptor.opencl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Guards the drivers' loaders, which end the process on a damaged binary. A driver's own format cannot be checked, so
 * Gatun exports it with a seal: its CRC-32C as four little-endian bytes, and then {@code GATUNCL1}.
 */
final class ClBinary {
    private static final byte[] MARK = "GATUNCL1".getBytes(ISO_8859_1);
    private static final int SEAL = Integer.BYTES + MARK.length;
    private static final int SPIRV_MAGIC = 0x07230203;
    private static final int SPIRV_HEADER = 5;
    private static final int OP_FUNCTION_END = 56;

    private ClBinary() {}

    static byte[] sealed(byte[] binary) {
        return ByteBuffer.allocate(binary.length + SEAL)
                .put(binary)
                .put(seal(binary))
                .array();
    }

    /** What to give the driver. */
    static byte[] checked(byte[] binary) {
        if (isSpirv(binary)) {
            checkSpirv(binary);
            return binary;
        }
        byte[] content = Arrays.copyOf(binary, Math.max(0, binary.length - SEAL));
        if (!Arrays.equals(seal(content), Arrays.copyOfRange(binary, content.length, binary.length))) {
            throw new IllegalArgumentException(
                    "These " + binary.length + " bytes are neither SPIR-V nor the whole of what"
                            + " program.binary() gave. For a driver's binary from elsewhere, use loadRaw.");
        }
        return content;
    }

    static boolean isSpirv(byte[] binary) {
        return binary.length >= Integer.BYTES && words(binary).get(0) == SPIRV_MAGIC;
    }

    /** Each instruction states its length, and a module ends with a function. */
    private static void checkSpirv(byte[] binary) {
        IntBuffer words = words(binary);
        int at = SPIRV_HEADER;
        int last = 0;
        while (at < words.limit() && words.get(at) >>> 16 > 0) {
            last = words.get(at) & 0xffff;
            at += words.get(at) >>> 16;
        }
        if ((long) at * Integer.BYTES != binary.length || last != OP_FUNCTION_END) {
            throw new IllegalArgumentException(
                    "The SPIR-V module of " + binary.length + " bytes is cut off or damaged.");
        }
    }

    private static IntBuffer words(byte[] binary) {
        return ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }

    private static byte[] seal(byte[] content) {
        CRC32C sum = new CRC32C();
        sum.update(content);
        return ByteBuffer.allocate(SEAL)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) sum.getValue())
                .put(MARK)
                .array();
    }
}
