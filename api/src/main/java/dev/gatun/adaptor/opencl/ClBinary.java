package dev.gatun.adaptor.opencl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gatun.compile.SignatureFormat;
import dev.gatun.driver.Signature;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * Guards the drivers' loaders, which end the process on a damaged binary. A driver's own format cannot be checked, so
 * Gatun exports it with a seal: the kernels' signatures, their length and a CRC-32C of all before, and {@code GATUNCL1}.
 */
final class ClBinary {
    private static final byte[] MARK = "GATUNCL1".getBytes(ISO_8859_1);
    private static final int SEAL = Integer.BYTES + MARK.length;
    private static final int SPIRV_MAGIC = 0x07230203;
    private static final int SPIRV_HEADER = 5;
    private static final int OP_FUNCTION_END = 56;

    private ClBinary() {}

    /** What to give the driver, and the signatures if they are known. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Content(byte[] code, Optional<List<Signature>> signatures) {}

    static byte[] sealed(byte[] code, List<Signature> signatures) {
        byte[] described = SignatureFormat.write(signatures);
        ByteBuffer all = ByteBuffer.allocate(code.length + described.length + Integer.BYTES + SEAL)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(code)
                .put(described)
                .putInt(described.length);
        return all.put(seal(all.array())).array();
    }

    static Content checked(byte[] binary) {
        int end = binary.length - SEAL - Integer.BYTES;
        if (end >= 0 && Arrays.equals(seal(binary), Arrays.copyOfRange(binary, binary.length - SEAL, binary.length))) {
            int code =
                    end - ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
            return new Content(
                    Arrays.copyOf(binary, code),
                    Optional.of(SignatureFormat.read(Arrays.copyOfRange(binary, code, end))));
        } else if (!isSpirv(binary)) {
            throw new IllegalArgumentException(
                    "These " + binary.length + " bytes are neither SPIR-V nor the whole of what"
                            + " program.binary() gave. For a driver's binary from elsewhere, use loadRaw.");
        }
        checkSpirv(binary);
        return new Content(binary, Optional.empty());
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

    /** What the last bytes must be. */
    private static byte[] seal(byte[] binary) {
        CRC32C sum = new CRC32C();
        sum.update(binary, 0, binary.length - SEAL);
        return ByteBuffer.allocate(SEAL)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) sum.getValue())
                .put(MARK)
                .array();
    }
}
