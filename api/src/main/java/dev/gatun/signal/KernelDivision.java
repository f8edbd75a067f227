package dev.gatun.signal;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.driver.Raw;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Lets a kernel on an x86 CPU divide an integer by zero, which OpenCL allows and the processor traps. PoCL's own
 * handler for that would also swallow Java's traps. This one asks HotSpot first, and steps over the instruction only if
 * the trap is not Java's.
 */
public final class KernelDivision {
    private static final int SIGFPE = 8;
    private static final int FPE_INTDIV = 1;
    private static final long SIGINFO_CODE = 8;
    private static final long UCONTEXT_RIP = 168;

    private static volatile @Nullable MemorySegment hotSpotAction;

    private KernelDivision() {}

    /** Must not be called on one of the {@link DriverThreads}. Does nothing where it is not needed or not possible. */
    public static synchronized void tolerate() {
        if (!Libc.LINUX || !Libc.X86 || hotSpotAction != null) {
            return;
        }
        hotSpotAction = Handlers.own(SIGFPE);
        try (Arena arena = Arena.ofConfined()) {
            long hotSpot = Libc.call(
                    "dlsym", 0, arena.allocateFrom("JVM_handle_linux_signal").address());
            long page = Libc.call("mmap", 0, 4096, /* read, write */ 3, /* private, anonymous */ 0x22, -1, 0);
            if (hotSpot == 0 || page == -1) {
                return;
            }
            Raw.MEMORY.asSlice(page, 4096).asByteBuffer().put(dispatcher(hotSpot, upcall()));
            if ((int) Libc.call("mprotect", page, 4096, /* read, execute */ 5) == 0) {
                MemorySegment action = Handlers.own(SIGFPE);
                action.set(JAVA_LONG, 0, page);
                Handlers.keep(SIGFPE, action);
            }
        }
    }

    /** Java code cannot be the first to see the signal: a thread that trapped in Java cannot take an upcall. */
    private static ByteBuffer dispatcher(long hotSpot, long fallback) {
        HexFormat hex = HexFormat.ofDelimiter(" ");
        return ByteBuffer.allocate(64)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(hex.parseHex("57 56 52 31 c9")) // push rdi, rsi, rdx; ecx = 0: return if unrecognised
                .put(hex.parseHex("48 b8")) // rax =
                .putLong(hotSpot)
                .put(hex.parseHex("ff d0 5a 5e 5f")) // call rax; pop rdx, rsi, rdi
                .put(hex.parseHex("85 c0 74 01 c3")) // if (eax != 0) return
                .put(hex.parseHex("48 b8")) // rax =
                .putLong(fallback)
                .put(hex.parseHex("ff e0")) // jump to rax
                .flip();
    }

    private static long upcall() {
        FunctionDescriptor handler = FunctionDescriptor.ofVoid(JAVA_INT, JAVA_LONG, JAVA_LONG);
        try {
            MethodHandle target =
                    MethodHandles.lookup().findStatic(KernelDivision.class, "stepOver", handler.toMethodType());
            return Linker.nativeLinker()
                    .upcallStub(target, handler, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("stepOver", e);
        }
    }

    static void stepOver(int signal, long info, long context) {
        long instruction = Raw.MEMORY.get(JAVA_LONG, context + UCONTEXT_RIP);
        int length = Raw.MEMORY.get(JAVA_INT, info + SIGINFO_CODE) == FPE_INTDIV ? divisionLength(instruction) : 0;
        if (length == 0) { // It traps again, and HotSpot reports the crash.
            Handlers.set(signal, requireNonNull(hotSpotAction));
        }
        Raw.MEMORY.set(JAVA_LONG, context + UCONTEXT_RIP, instruction + length);
    }

    /** The bytes of the {@code div} or {@code idiv} at this address, or 0 if something else is there. */
    private static int divisionLength(long address) {
        int at = 0;
        while (isPrefix(byteAt(address + at))) {
            at++;
        }
        if ((byteAt(address + at++) & 0xfe) != 0xf6) {
            return 0;
        }
        int operand = byteAt(address + at++);
        int mode = operand >> 6;
        int base = mode != 3 && (operand & 7) == 4 ? byteAt(address + at++) & 7 : operand & 7;
        return at + (mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0);
    }

    private static boolean isPrefix(int code) {
        return (code & 0xf0) == 0x40 || (code & 0xfc) == 0x64 || (code & 0xe7) == 0x26;
    }

    private static int byteAt(long address) {
        return Byte.toUnsignedInt(Raw.MEMORY.get(JAVA_BYTE, address));
    }
}
