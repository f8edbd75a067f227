package dev.gatun.opencl;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Event;
import dev.gatun.Flags;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.Info.Unit;
import dev.gatun.Kernel;
import dev.gatun.Platform;
import dev.gatun.Program;
import dev.gatun.Version;
import dev.gatun.driver.Raw;
import dev.gatun.info.Codec;
import dev.gatun.info.Owners;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The types of answers that only OpenCL has. */
final class ClCodecs {
    static final Codec<Boolean> BOOL = Codec.flag("CL_TRUE", "CL_FALSE");
    static final Codec<List<String>> WORDS = Codec.split(" ");
    static final Codec<List<String>> NAMES = Codec.split(";");
    static final Codec<List<Long>> HEXES = Codec.HEX.list(Long.BYTES, " ");
    static final Codec<List<Long>> UINTS = Codec.HEX.list(Integer.BYTES, " ");
    static final Codec<List<Long>> KIBIBYTES =
            Codec.number(Unit.KIBIBYTES, n -> n).list(Long.BYTES, " ");
    static final Codec<Float> REAL =
            Codec.of(Unit.NONE, bytes -> bytes.getFloat(0), bytes -> Float.toString(bytes.getFloat(0)));
    static final Codec<Version> PACKED_VERSION =
            Codec.of(Unit.NONE, bytes -> version(bytes.getInt(0)), Codec.HEX.text());
    static final Codec<List<NameVersion>> NAME_VERSIONS = Codec.of(
                    Unit.NONE,
                    bytes -> new NameVersion(Codec.string(bytes.slice(4, 64)), version(bytes.getInt(0))),
                    bytes ->
                            Codec.string(bytes.slice(4, 64)) + ":" + Codec.hex(Integer.toUnsignedLong(bytes.getInt(0))))
            .list(68, " ");
    static final Codec<String> LOCAL_ID = text(bytes -> {
        String digits = HexFormat.of().formatHex(bytes.array());
        return digits.substring(0, 4) + "-" + digits.substring(4);
    });
    static final Codec<String> PCI_ADDRESS =
            text(bytes -> pci(bytes.getInt(0), bytes.getInt(4), bytes.getInt(8), bytes.getInt(12)));
    static final Codec<String> AMD_TOPOLOGY = text(bytes -> pci(0, bytes.get(21) & 0xff, bytes.get(22), bytes.get(23)));
    static final Codec<List<Boolean>> BOOLS = BOOL.list(Integer.BYTES, " ");

    /** An array of pointers to strings that the driver keeps. */
    static final Codec<List<String>> STRINGS =
            text(bytes -> Raw.MEMORY.getString(bytes.getLong(0))).list(Long.BYTES, " ");

    /** Each family's name, and its number of queues. */
    static final Codec<List<String>> QUEUE_FAMILIES = text(bytes ->
                    Codec.string(bytes.slice(20, 64)) + ":" + bytes.getInt(16))
            .list(88, " ");

    static final Codec<List<Cl.Partition>> PARTITIONS = new Codec<>(
            Unit.NONE,
            (bytes, owner) -> Cl.PARTITION.single().list(Long.BYTES, "").value().apply(bytes, owner).stream()
                    .filter(kind -> Codec.number(bytes) != 0)
                    .toList(),
            Cl.PARTITION.single().list(Long.BYTES, " | ").text());

    /** Correct rounding of division is defined for single precision alone, so clinfo leaves that bit out of the others. */
    static final Codec<Flags<Cl.FpConfig>> OTHER_FP_CONFIG = new Codec<>(
            Unit.NONE,
            Cl.FP_CONFIG.flags().value(),
            bytes -> Cl.FP_CONFIG
                    .flags()
                    .text()
                    .apply(Codec.bytesOf(
                            Codec.number(bytes) & ~Cl.FP_CONFIG.code(Cl.FpConfig.CORRECTLY_ROUNDED_DIVIDE_SQRT))));

    static final Codec<ByteBuffer> BLOB =
            Codec.of(Unit.NONE, ByteBuffer::asReadOnlyBuffer, bytes -> bytes.limit() + " bytes");
    static final Codec<Device> A_DEVICE = handle(Owners::device);
    static final Codec<List<Device>> DEVICE_LIST = A_DEVICE.list(Long.BYTES, " ");
    static final Codec<Optional<Device>> PARENT =
            handle((handle, owner) -> handle == 0 ? Optional.empty() : Optional.of(Owners.device(handle, owner)));
    static final Codec<Platform> A_PLATFORM =
            handle((handle, owner) -> Owners.device(owner).platform());
    static final Codec<Context> A_CONTEXT = handle((handle, owner) -> Owners.context(owner));
    static final Codec<CommandQueue> A_QUEUE = handle((handle, owner) -> ((Event) owner).queue());
    static final Codec<ImageFormat> A_FORMAT = handle((format, owner) -> ((Image<?>) owner).format());
    static final Codec<Program> A_PROGRAM = handle((handle, owner) -> ((Kernel) owner).program());

    private ClCodecs() {}

    private static <T> Codec<T> handle(BiFunction<Long, Object, T> object) {
        return new Codec<>(Unit.NONE, (bytes, owner) -> object.apply(Codec.number(bytes), owner), Codec.HEX.text());
    }

    private static Codec<String> text(Function<ByteBuffer, String> text) {
        return Codec.of(Unit.NONE, text, text);
    }

    private static Version version(int packed) {
        return new Version(packed >>> 22, packed >> 12 & 0x3ff, packed & 0xfff);
    }

    private static String pci(int domain, int bus, int device, int function) {
        HexFormat hex = HexFormat.of();
        return "PCI-E, " + hex.toHexDigits((short) domain) + ":" + hex.toHexDigits((byte) bus) + ":"
                + hex.toHexDigits((byte) device) + "." + function;
    }
}
