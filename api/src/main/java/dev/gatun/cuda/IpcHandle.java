package dev.gatun.cuda;

import static dev.gatun.bindings.cuda.CU.CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS;
import static dev.gatun.bindings.cuda.CU.cuIpcCloseMemHandle;
import static dev.gatun.bindings.cuda.CU.cuIpcGetMemHandle;
import static dev.gatun.bindings.cuda.CU.cuIpcOpenMemHandle_v2;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.adaptor.cuda.CuContext;
import dev.gatun.bindings.cuda.CUipcMemHandle_st;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import dev.gatun.memory.Element;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a buffer for another process on this machine. {@link #toString} and {@link #parse} carry it as one line of text.
 * It is a raw handle: Gatun can neither order the two processes' work, nor keep the first from closing the buffer too soon.
 *
 * @param memory the driver's handle, in hexadecimal
 * @param offset where the elements start in that memory, in bytes
 * @param arrayType the {@linkplain Class#getName name} of the buffer's array class
 */
public record IpcHandle(String memory, long offset, long bytes, String arrayType) implements Serializable {
    private static final Pattern TEXT = Pattern.compile("([0-9a-f]{128}):(\\d{1,18}):(\\d{1,18}):(\\S+)");

    /** Two buffers over one memory would not be ordered with each other. */
    private static final Set<String> OPEN = ConcurrentHashMap.newKeySet();

    public IpcHandle {
        match(memory + ":" + offset + ":" + bytes + ":" + arrayType);
    }

    /** Waits for earlier work on a buffer. Close that only after the other process has closed its own. */
    public static IpcHandle exportRaw(DeviceBuffer<?> buffer) {
        Context context = Features.require(buffer.context(), "An IPC handle");
        Region region = Features.placed(
                buffer, EnumSet.of(Placement.DEVICE), "An IPC handle needs a buffer from allocate or upload");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handle = CUipcMemHandle_st.allocate(arena);
            Features.onStream(context.queue(), region, "export", true, (driver, stream) -> {
                region.block.spoiled = true;
                region.block.watch = null;
                driver.call("cuIpcGetMemHandle", () -> cuIpcGetMemHandle(handle, region.block.handle));
            });
            context.queue().finish();
            return new IpcHandle(
                    HexFormat.of().formatHex(handle.toArray(JAVA_BYTE)),
                    region.offset,
                    region.bytes,
                    Features.inside().elementOf(buffer).arrayType().getName());
        }
    }

    /** The buffer that another process exported. A process can have each buffer open once. */
    public <A> DeviceBuffer<A> openRaw(Context context, Class<A> type) {
        Element element = Features.inside().element(Features.require(context, "An IPC handle"), type);
        if (!type.getName().equals(arrayType)
                || bytes % element.bytes() != 0
                || offset % element.type().alignment() != 0) {
            throw new IllegalArgumentException(
                    "The handle is for a " + arrayType + ", not this " + type.getName() + ".");
        }
        return Features.borrow(context, element, bytes / element.bytes(), this::imported);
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

    private NativeMemory imported(CuContext driver) {
        if (!OPEN.add(memory)) {
            throw new IllegalStateException("This process has that buffer, or a slice of it, open already.");
        }
        Deque<Runnable> undo = new ArrayDeque<>(List.of(() -> OPEN.remove(memory)));
        Runnable close = () -> Lifetime.runAll(List.copyOf(undo));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment raw = arena.allocateFrom(JAVA_BYTE, HexFormat.of().parseHex(memory));
            long base = driver.get(
                    "cuIpcOpenMemHandle", out -> cuIpcOpenMemHandle_v2(out, raw, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS()));
            undo.push(() -> driver.release("cuIpcCloseMemHandle", () -> cuIpcCloseMemHandle(base)));
            return new NativeMemory.Handle(driver.borrow(base, offset + bytes).handle() + offset, close);
        } catch (RuntimeException e) {
            close.run();
            throw e;
        }
    }

    private static Matcher match(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Expected the text of a handle from exportRaw, got '" + text + "'.");
        }
        return parts;
    }
}
