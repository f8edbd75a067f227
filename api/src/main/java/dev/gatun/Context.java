package dev.gatun;

import dev.gatun.compile.Builds;
import dev.gatun.compile.Recipe;
import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Placement;
import dev.gatun.driver.Unit;
import dev.gatun.memory.Element;
import dev.gatun.memory.Fill;
import dev.gatun.memory.Pool;
import dev.gatun.memory.Primitive;
import dev.gatun.memory.Span;
import dev.gatun.memory.Transfers;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import dev.gatun.order.Scheduler;
import dev.gatun.signal.DriverThreads;
import dev.gatun.struct.Composite;
import dev.gatun.struct.Layouts;
import dev.gatun.trace.Trace;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session on one device, which owns the buffers, programs and queues made from it.
 *
 * {@snippet :
 * try (Context context = Context.open(Device.best())) {
 *     Kernel twice = context.compile(Source.opencl(
 *             "__kernel void twice(__global float* x) { x[get_global_id(0)] *= 2; }")).kernel("twice");
 *     DeviceBuffer<float[]> x = context.upload(new float[] {1, 2, 3});
 *     twice.launch(Grid.of(3), x);
 *     float[] result = x.toArray();
 * }
 * }
 *
 * <p>Work on a buffer happens in the order it was called, whichever queue or thread called it.
 */
public final class Context extends Queryable<Context> implements AutoCloseable {
    final NativeContext driver;
    final Lifetime lifetime;
    final Scheduler scheduler;
    final Transfers transfers;
    final Allocator allocator;
    final Recorder recorder = new Recorder();
    private final Device device;
    private final AtomicInteger queueNumbers = new AtomicInteger();
    private final CommandQueue queue;

    /** Threads in code of the user's that this context must outlast. */
    private final Queue<Thread> callingBack = new ConcurrentLinkedQueue<>();

    private @Nullable CommandQueue background;

    private Context(Device device, NativeContext driver) {
        this.device = device;
        this.driver = driver;
        this.lifetime = new Lifetime(null, this, this::release);
        this.scheduler = new Scheduler(driver, device.id(), isCuda());
        this.transfers = new Transfers(driver, device.traits);
        this.queue = new CommandQueue(this, driver.newQueue(0), queueNumbers.getAndIncrement());
        this.allocator = new Allocator(this, new Pool(scheduler, device.traits));
    }

    public static Context open(Device device) {
        return open(device, device.device.open());
    }

    static Context open(Device device, NativeContext driver) {
        try {
            return new Context(device, driver);
        } catch (RuntimeException e) {
            driver.close();
            throw e;
        }
    }

    public Device device() {
        return device;
    }

    /**
     * Builds a program, and waits for the compiler.
     *
     * @throws BuildException with the whole log
     */
    public Program compile(Source source) {
        return link(source);
    }

    /**
     * Compiles each source by itself and links them, so that they can share functions.
     *
     * @throws BuildException with the whole log; undefined symbols are reported together
     */
    public Program link(Source... sources) {
        List<Unit> units =
                Recipe.units(Stream.of(sources).map(source -> source.recipe).toList(), isCuda());
        return lifetime.get(
                () -> new Program(this, lifetime, List.of(sources), Builds.build(driver, device.id(), units)));
    }

    /**
     * Loads PTX, a cubin or a fatbin on CUDA; SPIR-V or what {@link Program#binary} gave on OpenCL. Launches are checked
     * against what the binary tells, which may be only the number and sizes of the arguments. SPIR-V is first tried in
     * another JVM, as a driver may end the process on it.
     */
    public Program load(byte[] binary) {
        return load(lifetime.get(() -> driver.vetted(binary.clone())), driver::load);
    }

    /** Also loads an OpenCL driver's binary from elsewhere, and SPIR-V untried. A bad one can end the process. */
    public Program loadRaw(byte[] binary) {
        return load(binary.clone(), driver::loadRaw);
    }

    /** Builds the kernels of a {@link Kernels} interface, and checks its methods against them. */
    public <T> T load(Class<T> kernels) {
        return load(kernels, source -> source);
    }

    /** The same, with a chance to add defines and options. */
    public <T> T load(Class<T> kernels, UnaryOperator<Source> adjust) {
        return KernelBinding.load(this, kernels, adjust);
    }

    /** A new buffer with a copy of an array of primitives or records, which is free to reuse when this returns. */
    public <A> DeviceBuffer<A> upload(A array) {
        Element element = element(array.getClass());
        return filled(
                element,
                Array.getLength(array),
                Placement.DEVICE,
                buffer -> buffer.storeDirectly(queue, buffer.whole(array)));
    }

    /** A new buffer with a copy of a segment's bytes, which are elements of the given type in native byte order. */
    public <A> DeviceBuffer<A> upload(Class<A> arrayType, MemorySegment data) {
        Element element = element(arrayType);
        return filled(
                element,
                TypedBuffer.lengthOf(data.byteSize(), element, "The segment"),
                Placement.DEVICE,
                buffer -> buffer.write(data));
    }

    public DeviceBuffer<byte[]> upload(MemorySegment data) {
        return upload(byte[].class, data);
    }

    /**
     * A new buffer of zeros.
     *
     * @throws OutOfDeviceMemoryException with the sizes asked for, held and free
     */
    public <A> DeviceBuffer<A> allocate(Class<A> arrayType, long length) {
        return zeros(arrayType, length, Placement.DEVICE);
    }

    /**
     * A new buffer of zeros that has one address for the host and the device, so it can hold pointers: CUDA's managed
     * memory, or OpenCL's shared virtual memory. The host reaches it through {@link DeviceBuffer#map}.
     */
    public <A> DeviceBuffer<A> allocateShared(Class<A> arrayType, long length) {
        return zeros(arrayType, length, Placement.SHARED);
    }

    /** A new buffer of zeros in host memory that kernels can use. The host reaches it through {@link DeviceBuffer#map}. */
    public <A> DeviceBuffer<A> allocateMapped(Class<A> arrayType, long length) {
        return zeros(arrayType, length, Placement.MAPPED);
    }

    /** A new buffer that holds whatever this context last had in its memory. */
    public <A> DeviceBuffer<A> allocateUninitialized(Class<A> arrayType, long length) {
        return allocate(element(arrayType), length);
    }

    /** New pinned host memory, holding zeros. Pinning is slow, so keep the buffer for many copies. */
    public <A> HostBuffer<A> allocateHost(Class<A> arrayType, long length) {
        recorder.refuse("allocate");
        Element element = element(arrayType);
        long bytes = element.bytes(length);
        return allocator.obtain("HOST", bytes, () -> HostBuffer.allocate(this, element, bytes));
    }

    /**
     * A buffer over another library's {@code CUdeviceptr} or {@code cl_mem} of this context, which it does not own. Close
     * it, which waits for its work, before that memory is freed.
     */
    public <A> DeviceBuffer<A> wrapRaw(Class<A> arrayType, long handle, long length) {
        Element element = element(arrayType);
        if (isCuda() && handle % element.type().alignment() != 0) {
            throw new IllegalArgumentException("The address is not aligned for " + element.label() + ".");
        }
        return borrow(element, length, bytes -> driver.borrow(handle, bytes));
    }

    /** A queue over another library's {@code CUstream} or {@code cl_command_queue} of this context. Close it first. */
    public CommandQueue wrapRawQueue(long handle) {
        return newQueue(() -> driver.borrowQueue(handle));
    }

    /** A new image of zeros, with one to three sizes. */
    public <A> Image<A> image(Class<A> arrayType, ImageFormat format, long... size) {
        recorder.refuse("allocate");
        return Image.create(this, arrayType, format, size);
    }

    /** Empty on a device without images. */
    public List<ImageFormat> imageFormats() {
        return lifetime.get(() -> Image.formats(this));
    }

    public Sampler sampler(Sampler.Edge edge, Sampler.Filter filter, Sampler.Coordinates coordinates) {
        return lifetime.get(() -> new Sampler(this, edge, filter, coordinates));
    }

    /** The queue that calls without one use. */
    public CommandQueue queue() {
        return queue;
    }

    /** Another queue, whose work may overlap with the other queues'. */
    public CommandQueue newQueue() {
        return newQueue(CommandQueue.Priority.NORMAL);
    }

    /** On OpenCL, a priority but {@code NORMAL} needs {@code cl_khr_priority_hints}. */
    public CommandQueue newQueue(CommandQueue.Priority priority) {
        return newQueue(() -> driver.newQueue(priority.compareTo(CommandQueue.Priority.NORMAL)));
    }

    /**
     * Runs {@code work}, and records the launches, fills and buffer-to-buffer copies that it calls on this thread, in
     * place of queuing them. Allocating, waiting and moving Java arrays throw {@link IllegalStateException} meanwhile.
     */
    public Graph record(Runnable work) {
        lifetime.check();
        List<Recorder.Step> steps = recorder.record(work);
        return lifetime.get(() -> new Graph(this, steps));
    }

    /** Waits for the work of all queues. */
    public void finish() {
        recorder.refuse("wait");
        lifetime.check();
        scheduler.finish();
    }

    public MemoryUsage memory() {
        return allocator.usage();
    }

    /** Gives the memory of closed buffers back to the driver, for other libraries to use. May wait for queued work. */
    public void trim() {
        recorder.refuseIfLent("trim");
        lifetime.check();
        allocator.trim();
    }

    /** The {@code cl_context}, or the device's primary {@code CUcontext}. Valid until this is closed. */
    public long rawHandle() {
        return lifetime.get(driver::handle);
    }

    /**
     * Waits for queued work and for calls under way on other threads, then frees all that the context made.
     *
     * @throws DeviceFaultException if a kernel failed and no call has reported it yet; everything is still freed
     */
    @Override
    public void close() {
        if (callingBack.contains(Thread.currentThread())) {
            throw new IllegalStateException("Cannot close " + this + " from inside its own map or external call.");
        }
        lifetime.close();
    }

    @Override
    public String toString() {
        return "Context[" + device.id() + " " + device.name() + "]";
    }

    Element element(Class<?> arrayType) {
        Element element = arrayType.isArray() && Layouts.covers(arrayType.getComponentType())
                ? composite(arrayType.getComponentType())
                : Primitive.of(arrayType);
        if (element == null) {
            throw new IllegalArgumentException(
                    "Expected an array of primitives, records, enums or a sealed interface, got "
                            + arrayType.getSimpleName() + "."
                            + (java.nio.Buffer.class.isAssignableFrom(arrayType)
                                    ? " For data in native byte order, use upload(float[].class, MemorySegment.ofBuffer(buffer))."
                                    : ""));
        }
        return element;
    }

    CommandQueue newQueue(Supplier<NativeQueue> made) {
        return lifetime.get(() -> new CommandQueue(this, made.get(), queueNumbers.getAndIncrement()));
    }

    <A> DeviceBuffer<A> borrow(Element element, long length, LongFunction<NativeMemory> memory) {
        long bytes = element.bytes(length);
        return lifetime.get(() -> new DeviceBuffer<>(this, element, allocator.borrow(memory.apply(bytes), bytes)));
    }

    /** Moves Java data to or from a region. */
    void transfer(CommandQueue on, Region region, Span span, boolean write) {
        owns(on.context, on);
        recorder.refuse("move Java data");
        Runnable move =
                write ? () -> transfers.write(on.lane, region, span) : () -> transfers.read(on.lane, region, span);
        lifetime.run(
                () -> Trace.record(Trace.Kind.TRANSFER, device.id(), write ? "write" : "read", region.bytes, move));
    }

    void callBack(Runnable code) {
        callingBack.add(Thread.currentThread());
        try {
            code.run();
        } finally {
            callingBack.remove(Thread.currentThread());
        }
    }

    Composite composite(Class<?> type) {
        return Composite.of(type, isCuda());
    }

    boolean isCuda() {
        return device.backend() == Backend.CUDA;
    }

    <A> DeviceBuffer<A> allocate(Element element, long length) {
        return filled(element, length, Placement.DEVICE, buffer -> {});
    }

    /** For reads that nobody waits on. */
    synchronized CommandQueue background() {
        if (background == null) {
            background = newQueue();
        }
        return background;
    }

    /** Throws unless an object was made by this context. */
    void owns(Context maker, Object thing) {
        if (maker != this) {
            throw new IllegalArgumentException(thing + " belongs to another context than " + this + ".");
        }
    }

    private Program load(byte[] binary, Function<byte[], NativeProgram> loader) {
        return lifetime.get(
                () -> new Program(this, lifetime, List.of(), DriverThreads.call(() -> loader.apply(binary))));
    }

    private <A> DeviceBuffer<A> zeros(Class<A> arrayType, long length, Placement placement) {
        return filled(element(arrayType), length, placement, buffer -> queue.lane.run(Fill.zeros(buffer.region)));
    }

    private <A> DeviceBuffer<A> filled(
            Element element, long length, Placement placement, Consumer<DeviceBuffer<A>> filler) {
        recorder.refuse("allocate");
        DeviceBuffer<A> buffer = new DeviceBuffer<>(this, element, allocator.take(element.bytes(length), placement));
        try {
            filler.accept(buffer);
            return buffer;
        } catch (RuntimeException | Error e) {
            buffer.close();
            throw e;
        }
    }

    private void release() {
        Lifetime.runAll(List.of(transfers::close, allocator::close, driver::close));
    }

    @Override
    Lifetime guard() {
        return lifetime;
    }
}
