package dev.gatun.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Device;
import dev.gatun.Info.Unit;
import dev.gatun.Kernel;
import dev.gatun.Queryable;
import dev.gatun.TypedBuffer;
import dev.gatun.Version;
import dev.gatun.adaptor.cuda.CuContext;
import dev.gatun.info.Codec;
import dev.gatun.info.Owners;
import dev.gatun.info.Table;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;

/** Connects the tables to the driver. */
final class CuTables {
    static final Codec<Boolean> BOOL = Codec.flag("1", "0");

    /** Ten times the major version, plus the minor. */
    static final Codec<Version> TENTHS = version(10, 1);

    static final Codec<Version> THOUSANDTHS = version(1000, 10);
    static final Codec<List<Device>> DEVICE_LIST = new Codec<>(
                    Unit.NONE, (bytes, owner) -> Owners.device(Codec.number(bytes), owner), Codec.INT.text())
            .list(Long.BYTES, " ");

    private CuTables() {}

    static <O extends Queryable<O>> Table<O> table(Table.Query<O> query) {
        return new Table<>(
                Backend.CUDA,
                (owner, need) ->
                        Owners.device(owner).get(CuDeviceInfo.DRIVER_VERSION).compareTo(Version.parse(need)) >= 0,
                query);
    }

    static ByteBuffer device(Device device, int code) {
        return ask(device, "cuDeviceGetAttribute", out -> cuDeviceGetAttribute(out, code, (int) device.rawHandle()));
    }

    static ByteBuffer function(Kernel kernel, int code) {
        return ask(
                kernel,
                "cuFuncGetAttribute",
                out -> cuFuncGetAttribute(out, code, MemorySegment.ofAddress(kernel.rawHandle())));
    }

    static ByteBuffer pointer(TypedBuffer<?> buffer, int code) {
        return ask(
                        buffer,
                        "cuPointerGetAttribute",
                        out -> cuPointerGetAttribute(
                                out, code, Features.inside().handleOf(buffer)))
                .limit(2 * Long.BYTES);
    }

    static ByteBuffer ask(CommandQueue queue, String call, ToIntBiFunction<MemorySegment, MemorySegment> function) {
        MemorySegment stream = MemorySegment.ofAddress(Features.inside().handleOf(queue));
        return ask(queue, call, out -> function.applyAsInt(stream, out));
    }

    /** The one attribute with a key is a window: an address, and then its size. */
    static ByteBuffer stream(CommandQueue queue, int code) {
        return Codec.bytesOf(
                ask(queue, "cuStreamGetAttribute", (stream, out) -> cuStreamGetAttribute(stream, code, out))
                        .getLong(Long.BYTES));
    }

    static ByteBuffer range(TypedBuffer<?> buffer, int code) {
        return ask(
                buffer,
                "cuMemRangeGetAttribute",
                out -> cuMemRangeGetAttribute(
                        out, Integer.BYTES, code, Features.inside().handleOf(buffer), buffer.byteSize()));
    }

    static ByteBuffer uuid(Device device) {
        return ask(device, "cuDeviceGetUuid", out -> cuDeviceGetUuid_v2(out, (int) device.rawHandle()));
    }

    static ByteBuffer capability(Device device) {
        return Codec.bytesOf(10L * device.version().major() + device.version().minor());
    }

    /** The driver does not tell; these are the published figures for each architecture. */
    static long coresPerMultiprocessor(Device device) {
        Version capability = device.version();
        return capability.major() == 7 || capability.equals(Version.of(6, 0)) || capability.equals(Version.of(8, 0))
                ? 64
                : 128;
    }

    static ByteBuffer peers(Device device) {
        return Codec.bytesOf(device.platform().devices().stream()
                .mapToLong(Device::rawHandle)
                .filter(peer -> peer != device.rawHandle()
                        && Codec.number(ask(
                                        device,
                                        "cuDeviceCanAccessPeer",
                                        out -> cuDeviceCanAccessPeer(out, (int) device.rawHandle(), (int) peer)))
                                != 0)
                .toArray());
    }

    /** Runs a call that writes up to 64 bytes, with the owner's context current if it has one. */
    static ByteBuffer ask(Object owner, String call, ToIntFunction<MemorySegment> function) {
        if (Owners.device(owner).backend() != Backend.CUDA) {
            throw new UnsupportedOperationException(
                    call + " needs a CUDA device, not " + Owners.device(owner).id() + ".");
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(64, Long.BYTES);
            if (owner instanceof Device device) {
                new StatusMapping(StatusTable.CUDA, device.id()).check(function.applyAsInt(out), call);
            } else {
                Features.inside()
                        .whileOpen(
                                Owners.context(owner),
                                driver -> ((CuContext) driver).call(call, () -> function.applyAsInt(out)));
            }
            return ByteBuffer.wrap(out.toArray(JAVA_BYTE)).order(ByteOrder.nativeOrder());
        }
    }

    private static Codec<Version> version(int major, int minor) {
        Function<ByteBuffer, Version> read =
                bytes -> Version.of((int) Codec.number(bytes) / major, (int) Codec.number(bytes) % major / minor);
        return Codec.of(Unit.NONE, read, Codec.INT.text());
    }
}
