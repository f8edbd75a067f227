package dev.gatun;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.driver.CType;
import dev.gatun.launch.Descriptor;
import dev.gatun.launch.Launch;
import dev.gatun.launch.Refusals;
import dev.gatun.memory.Element;
import dev.gatun.order.Command;
import dev.gatun.struct.Composite;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A launch in the making: {@code saxpy.call().arg(n).arg(2f).arg(x).arg(y).launch(grid)}. The rules are those of {@link
 * Kernel#launch}. It serves one launch, on the thread that began it; afterwards Gatun reuses the object.
 */
public final class KernelCall {
    private final Kernel kernel;
    private final Launch launch;
    private final long thread = Thread.currentThread().threadId();

    /** The kernel's, one load closer. */
    private final Context context;

    private final @Nullable Element[] accepted;

    private CommandQueue queue;

    /** {@link #thread} while it takes arguments, and 0 once it is free for the next launch. */
    private long owner;

    /** The arguments as objects, while a graph is being recorded. */
    private @Nullable List<Object> recorded;

    static final class Spare extends WeakReference<KernelCall> {
        Spare(KernelCall call) {
            super(call);
        }
    }

    private KernelCall(Kernel kernel, CommandQueue queue) {
        this.kernel = kernel;
        this.queue = queue;
        this.launch = new Launch(kernel.entry);
        this.context = kernel.context;
        this.accepted = kernel.accepted;
    }

    static KernelCall begin(Kernel kernel, CommandQueue queue) {
        long me = Thread.currentThread().threadId();
        int place = (int) me & (kernel.spareCalls.length - 1);
        Spare spare = kernel.spareCalls[place];
        KernelCall call = spare == null ? null : spare.get();
        if (call == null || call.thread != me || call.owner != 0) {
            call = new KernelCall(kernel, queue);
            kernel.spareCalls[place] = new Spare(call);
        }
        if (call.queue != queue) {
            call.queue = queue;
        }
        call.owner = me;
        if (call.context.recorder.isRecording()) {
            call.recorded = new ArrayList<>();
        }
        return call;
    }

    public KernelCall arg(byte value) {
        return mine().integer(value, Byte.BYTES) ? (recorded == null ? this : note(value)) : refuse("byte", value);
    }

    public KernelCall arg(short value) {
        return mine().integer(value, Short.BYTES) ? (recorded == null ? this : note(value)) : refuse("short", value);
    }

    public KernelCall arg(char value) {
        return mine().integer(value, Character.BYTES)
                ? (recorded == null ? this : note(value))
                : refuse("char", (int) value);
    }

    public KernelCall arg(int value) {
        return mine().integer(value, Integer.BYTES) ? (recorded == null ? this : note(value)) : refuse("int", value);
    }

    public KernelCall arg(long value) {
        return mine().integer(value, Long.BYTES) ? (recorded == null ? this : note(value)) : refuse("long", value);
    }

    public KernelCall arg(float value) {
        return mine().real(value) ? (recorded == null ? this : note(value)) : refuse("float", value);
    }

    public KernelCall arg(double value) {
        return mine().real(value) ? (recorded == null ? this : note(value)) : refuse("double", value);
    }

    public KernelCall arg(boolean value) {
        return mine().flag(value) ? note(value) : refuse("boolean " + value, "");
    }

    public KernelCall arg(DeviceBuffer<?> buffer) {
        if (buffer == null) {
            return rare(null);
        }
        if (buffer.context != context
                || !buffer.region.isOpen()
                || (accepted[mine().count()] != buffer.element && !accept(buffer))) {
            return refuse(buffer);
        }
        launch.buffer(buffer.region);
        return note(buffer);
    }

    /** Any argument that {@link Kernel#launch} takes. */
    public KernelCall arg(Object value) {
        // A pattern switch costs some ten nanoseconds more for each argument.
        if (value instanceof DeviceBuffer<?> buffer) {
            return arg(buffer);
        } else if (value instanceof Integer number) {
            return arg((int) number);
        } else if (value instanceof Float number) {
            return arg((float) number);
        } else if (value instanceof Long number) {
            return arg((long) number);
        }
        return value instanceof Double number ? arg((double) number) : rare(value);
    }

    /** Queues the kernel, without waiting. */
    public void launch(Grid grid) {
        settle(grid);
        if ((recorded != null) != context.recorder.isRecording()) {
            throw new IllegalStateException(
                    "A call must begin and launch inside one record or external, or outside both.");
        }
        owner = -1; // If it fails from here on, nobody uses it again.
        if (recorded != null) {
            Kernel target = kernel;
            context.recorder.add(new Recorder.Step(target, recorded, arguments -> keep(target, grid, arguments)));
            recorded = null;
        } else if (launch.isAligned()) {
            queue.lane.run(launch);
        } else {
            Command command = launch.bridged(context.allocator);
            try {
                queue.lane.run(command);
            } finally {
                command.release();
            }
        }
        launch.clear();
        owner = 0;
    }

    @Override
    public String toString() {
        return "KernelCall[" + kernel + ", " + launch.count() + " given]";
    }

    KernelCall args(Object[] arguments) {
        if (!launch.entry().signature.takes(arguments.length)) {
            throw Refusals.count(launch.entry(), arguments.length);
        }
        for (Object argument : arguments) {
            arg(argument);
        }
        return this;
    }

    /** A launch for a graph to keep. Arguments that could change are replaced by copies. */
    private static Command keep(Kernel kernel, Grid grid, List<Object> arguments) {
        KernelCall call = new KernelCall(kernel, kernel.context.queue());
        call.owner = call.thread;
        List<Object> frozen = new ArrayList<>();
        call.recorded = frozen;
        call.args(arguments.toArray()).settle(grid);
        Collections.copy(arguments, frozen);
        Command command = call.launch.bridged(kernel.context.allocator);
        try {
            call.launch.keep();
        } catch (RuntimeException e) {
            command.release();
            throw e;
        }
        return command;
    }

    private void settle(Grid grid) {
        mine().complete();
        grid.settle(launch);
    }

    private boolean accept(DeviceBuffer<?> buffer) {
        if (!verified(buffer.element, buffer) || !launch.takesBuffer(buffer.element.type())) {
            return false;
        }
        accepted[launch.count()] = buffer.element;
        return true;
    }

    private KernelCall refuse(DeviceBuffer<?> buffer) {
        if (buffer.context != context) {
            return refuse(buffer.toString(), "It belongs to another context.");
        }
        if (!buffer.region.isOpen()) {
            throw new IllegalStateException(kernel + ": argument " + (launch.count() + 1) + " '"
                    + launch.next().name() + "' is " + buffer.region.obstacle() + ": " + buffer + ".");
        }
        return refuse(
                buffer.toString(),
                launch.next().isBuffer() ? "To pass its bytes anyway, use reinterpret or untyped." : "");
    }

    @SuppressWarnings("EnumOrdinal") // the ordinal is the device's value
    private KernelCall rare(@Nullable Object value) {
        return switch (value) {
            case null -> refuse("null", launch.next().isBuffer() ? "For a null pointer, pass Kernel.NULL_BUFFER." : "");
            case Kernel.Pointer none -> mine().nullPointer() ? note(none) : refuse(none.name(), "");
            case Short number -> arg((short) number);
            case Byte number -> arg((byte) number);
            case Character number -> arg((char) number);
            case Boolean flag -> arg((boolean) flag);
            case LocalMemory local -> {
                Element element = local.element(context);
                yield verified(element, local) && mine().local(element.bytes(local.length()), element.type())
                        ? note(local)
                        : refuse(local.toString(), "");
            }
            case MemorySegment bytes -> {
                MemorySegment blob = mine().blob(bytes.byteSize(), CType.UNKNOWN);
                if (blob == null) {
                    yield refuse("a segment of " + bytes.byteSize() + " bytes", "");
                }
                blob.copyFrom(bytes);
                yield recorded == null ? this : note(MemorySegment.ofArray(bytes.toArray(JAVA_BYTE)));
            }

            case Image<?> image -> object(image, image, image.typeName, image.image::direct);
            case Image.Texture texture ->
                object(
                        texture,
                        texture.image(),
                        "cudaTextureObject_t",
                        () -> texture.image().image.sampled(texture.sampler().sampling));
            case Sampler sampler -> {
                context.owns(sampler.context, sampler);
                yield mine().object("sampler_t", sampler.region, sampler.whileOpen(sampler.region.block.memory::handle))
                        ? note(sampler)
                        : refuse(sampler.toString(), "");
            }
            case Descriptor descriptor -> {
                context.owns((Context) Launch.contextOf(descriptor), descriptor);
                yield mine().descriptor(descriptor) ? note(descriptor) : refuse(descriptor.toString(), "");
            }
            case Enum<?> constant -> arg(constant.ordinal());
            case Record _ -> composite(value);
            case HostBuffer<?> host -> refuse(host.toString(), "Copy it to a DeviceBuffer first.");
            default ->
                refuse(
                        value.getClass().getSimpleName(),
                        value.getClass().isArray() ? "Use context.upload(array) first." : "");
        };
    }

    private KernelCall object(Object given, Image<?> image, String typeName, Supplier<Long> handle) {
        context.owns(image.context, image);
        return mine().object(typeName, image.region, image.lifetime.get(handle))
                ? note(given)
                : refuse(
                        given.toString(),
                        launch.next().readOnly() && context.isCuda() ? "A texture is image.sampledBy(sampler)." : "");
    }

    private KernelCall composite(Object value) {
        Composite element = kernel.compositeFor(mine().count(), value);
        MemorySegment blob = verified(element, element) ? launch.blob(element.bytes(), element.type()) : null;
        if (blob == null) {
            return refuse(element.label(), "");
        }
        element.write(blob, 0, value); // A record may hold an array that changes later.
        return recorded == null ? this : note(MemorySegment.ofArray(element.encode(value)));
    }

    /** Returns true, or throws because the next parameter's struct differs from the record. */
    private boolean verified(Element element, Object given) {
        if (element instanceof Composite composite) {
            Optional<String> difference = kernel.difference(mine().count(), composite);
            if (difference.isPresent()) {
                refuse(given.toString(), difference.get());
            }
        }
        return true;
    }

    private Launch mine() {
        if (owner != Thread.currentThread().threadId()) {
            throw new IllegalStateException(
                    "This call was launched already, or begun on another thread. Use kernel.call() again.");
        }
        return launch;
    }

    private KernelCall note(Object argument) {
        if (recorded != null) {
            recorded.add(argument);
        }
        return this;
    }

    private KernelCall refuse(String javaType, Number value) {
        throw Refusals.number(launch, javaType, value);
    }

    private KernelCall refuse(String given, String hint) {
        throw Refusals.argument(launch, given, hint);
    }
}
