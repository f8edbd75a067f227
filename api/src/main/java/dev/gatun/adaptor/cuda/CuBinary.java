package dev.gatun.adaptor.cuda;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Pattern;

/** Recognises a CUDA binary. The driver takes one without its length, and so would read past a truncated one. */
enum CuBinary {
    PTX,
    CUBIN,
    FATBIN;

    private static final int ELF_MAGIC = 0x464c457f;
    private static final int FATBIN_MAGIC = 0xba55ed50;
    private static final int NO_BITS = 8;
    private static final int FIRST_OWN_TYPE = 0x70000000;

    static CuBinary of(byte[] binary) {
        ByteBuffer bytes = ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN);
        int magic = binary.length < 64 ? 0 : bytes.getInt(0);
        if (magic == ELF_MAGIC) {
            long sections = bytes.getLong(40);
            within(binary, bytes.getLong(32), (long) bytes.getChar(54) * bytes.getChar(56));
            within(binary, sections, 64L * bytes.getChar(60));
            for (int i = 0; i < bytes.getChar(60); i++) {
                int header = (int) sections + 64 * i;
                int type = bytes.getInt(header + 4);
                if (type >= 0
                        && type != NO_BITS
                        && type <= FIRST_OWN_TYPE) { // NVIDIA's later section types need not have bytes in the file.
                    within(binary, bytes.getLong(header + 24), bytes.getLong(header + 32));
                }
            }
            return CUBIN;
        } else if (magic == FATBIN_MAGIC) {
            within(binary, bytes.getChar(6), bytes.getLong(8));
            return FATBIN;
        } else if (Pattern.compile("^\\s*\\.version\\s+\\d", Pattern.MULTILINE)
                .matcher(new String(binary, ISO_8859_1))
                .find()) {
            return PTX;
        }
        throw new IllegalArgumentException("A CUDA device loads PTX, a cubin or a fatbin, and these " + binary.length
                + " bytes are none of them.");
    }

    private static void within(byte[] binary, long offset, long length) {
        if (offset < 0 || length < 0 || length > binary.length - offset) {
            throw new IllegalArgumentException(
                    "The binary is cut off or damaged: it has " + binary.length + " bytes, and refers to more.");
        }
    }

    /** A fatbin may be compressed, and so hide the name. */
    static boolean mayPrint(byte[] binary) {
        return ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).getInt(0) == FATBIN_MAGIC
                || new String(binary, ISO_8859_1).contains("vprintf");
    }
}
