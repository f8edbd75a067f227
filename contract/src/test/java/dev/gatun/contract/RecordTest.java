package dev.gatun.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Source;
import dev.gatun.testing.DeviceTest;
import dev.gatun.types.*;
import dev.gatun.types.Byte16;
import dev.gatun.types.Float2;
import dev.gatun.types.Float3;
import dev.gatun.types.Int2;
import dev.gatun.types.Length;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ArrayRecordComponent") // fixed-length arrays are under test
class RecordTest {
    enum Kind {
        DUST,
        ROCK,
        ICE
    }

    record Particle(byte flags, Float2 position, Kind kind, long id, boolean alive) {}

    record Pair(int a, float b) {}

    record Cell(@Length(3) float[] weights, Pair pair) {}

    sealed interface Shape permits Circle, Square, Nested {}

    record Circle(float radius, int colour, short layer) implements Shape {}

    record Square(int colour, long side, short layer) implements Shape {}

    sealed interface Nested extends Shape permits Dot {}

    record Dot(short layer, int colour) implements Nested {}

    /** The text is valid in both languages once these are defined. */
    static Source own(Context context, String text) {
        return context.device().backend() == Backend.CUDA
                ? Source.cuda(text)
                        .define("KERNEL", "extern \"C\" __global__ void")
                        .define("GLOBAL", "")
                        .define("INDEX", "(blockIdx.x * blockDim.x + threadIdx.x)")
                : Source.opencl(text)
                        .define("KERNEL", "__kernel void")
                        .define("GLOBAL", "__global")
                        .define("INDEX", "get_global_id(0)");
    }

    @DeviceTest
    void declaredRecordsGoInBuffersAndByValue(Context context) {
        Kernel kernel =
                context.compile(Source.opencl("""
                        __kernel void k(__global Particle* p, Particle by, float2 shift, Kind kind) {
                            __global Particle* mine = p + get_global_id(0);
                            mine->position.y += by.position.x + shift.y;
                            mine->id += by.id;
                            if (mine->kind == Kind_DUST) mine->kind = kind;
                            mine->alive = !mine->alive;
                        }""").declaring(Particle.class)).kernel("k");
        int count = 20_000;
        DeviceBuffer<Particle[]> particles = context.upload(IntStream.range(0, count)
                .mapToObj(i -> new Particle((byte) i, new Float2(i, 1), Kind.values()[i % 2], i, i % 3 == 0))
                .toArray(Particle[]::new));
        kernel.launch(
                Grid.of(count),
                particles,
                new Particle((byte) 0, new Float2(10, 0), Kind.ICE, 1L << 40, true),
                new Float2(0, 100),
                Kind.ICE);
        assertThat(particles.toArray())
                .isEqualTo(IntStream.range(0, count)
                        .mapToObj(i -> new Particle(
                                (byte) i,
                                new Float2(i, 111),
                                i % 2 == 0 ? Kind.ICE : Kind.ROCK,
                                i + (1L << 40),
                                i % 3 != 0))
                        .toArray());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel.launch(
                        Grid.of(1), particles, particles.slice(0, 1).toArray()[0], new Int2(0, 1), Kind.ICE))
                .withMessageContaining("needs float2, got Int2");
    }

    @DeviceTest
    void theCompilerHoldsAUsersStructAgainstTheRecord(Context context) {
        Map<String, String> verdicts = new LinkedHashMap<>();
        verdicts.put("float weights[3]; struct { unsigned a; float b; } pair;", "");
        verdicts.put(
                "float weights[3]; struct { float a; float b; } pair;",
                "'pair.a' is float on the device, and int in Java");
        verdicts.put(
                "float weights[3]; struct { float b; int a; } pair;",
                "'pair.a' is at byte 16 on the device, and at 12 in Java");
        verdicts.put(
                "float weights[4]; struct { int a; float b; } pair;",
                "'weights' has 16 bytes on the device, and 12 in Java");
        verdicts.put("float weights[3]; struct { int a; float b; } pair; int more;", "The struct has 24 bytes");
        verdicts.put("float weights[3]; struct { int x; float b; } pair;", "must have the record's names");
        DeviceBuffer<Cell[]> cells = context.upload(new Cell[] {new Cell(new float[] {1, 2, 3}, new Pair(4, 0))});
        verdicts.forEach((members, verdict) -> {
            Kernel kernel = context.compile(own(
                            context,
                            "typedef struct {" + members
                                    + "} cell_t; KERNEL k(GLOBAL cell_t* c) { c->pair.b = c->weights[2]; }"))
                    .kernel("k");
            if (verdict.isEmpty()) {
                kernel.launch(Grid.of(1), cells);
            } else {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> kernel.launch(Grid.of(1), cells))
                        .withMessageContaining(verdict);
            }
        });
        assertThat(cells.toArray()[0].pair()).isEqualTo(new Pair(4, 3));
    }

    @DeviceTest
    void aGraphKeepsEachRecordAsItWas(Context context) {
        Kernel kernel = context.compile(
                        Source.opencl("__kernel void k(__global float* sum, Cell c) { *sum += c.weights[0]; }")
                                .declaring(Cell.class))
                .kernel("k");
        DeviceBuffer<float[]> sum = context.allocate(float[].class, 1);
        Cell cell = new Cell(new float[3], new Pair(0, 0));
        Graph graph = context.record(() -> IntStream.of(1, 10).forEach(weight -> {
            cell.weights()[0] = weight;
            kernel.launch(Grid.of(1), sum, cell);
        }));
        cell.weights()[0] = 100;
        graph.update(1, "c", cell);
        cell.weights()[0] = 1000;
        graph.update(1, "sum", sum);
        graph.replay();
        assertThat(sum.toArray()).containsExactly(101);
    }

    @DeviceTest
    void vectorsFollowTheBackend(Context context) {
        DeviceBuffer<Float3[]> points = context.allocate(Float3[].class, 3);
        assertThat(points.byteSize()).isEqualTo(context.device().backend() == Backend.CUDA ? 36 : 48);
        points.fill(new Float3(1, 2, 3));
        context.compile(own(context, "KERNEL k(GLOBAL float3* p, float3 by) { p[1].z += by.y; }"))
                .kernel("k")
                .launch(Grid.of(1), points, new Float3(0, 10, 0));
        assertThat(points.toArray()).containsExactly(new Float3(1, 2, 3), new Float3(1, 2, 13), new Float3(1, 2, 3));
    }

    @DeviceTest
    void sealedInterfacesAreTaggedUnions(Context context) {
        Source source = Source.opencl("""
                __kernel void k(__global Shape* shapes, __global int* out, Shape extra) {
                    size_t i = get_global_id(0);
                    out[i] = Shape_colour(shapes[i]) * 100 + Shape_layer(shapes[i]) * 10 + Shape_layer(extra);
                    if (shapes[i].tag == Shape_Circle) shapes[i].as.circle.radius *= 2;
                }""").declaring(Shape.class);
        DeviceBuffer<Shape[]> shapes = context.upload(
                new Shape[] {new Square(1, 9, (short) 2), new Circle(1.5f, 3, (short) 4), new Dot((short) 6, 5)});
        DeviceBuffer<int[]> out = context.allocate(int[].class, 3);
        context.compile(source).kernel("k").launch(Grid.of(3), shapes, out, new Dot((short) 7, 0));
        assertThat(out.toArray()).containsExactly(127, 347, 567);
        assertThat(shapes.toArray())
                .containsExactly(new Square(1, 9, (short) 2), new Circle(3, 3, (short) 4), new Dot((short) 6, 5));

        shapes.slice(1, 1).reinterpret(int[].class).fill(7);
        assertThatIllegalStateException()
                .isThrownBy(shapes::toArray)
                .withMessageContainingAll("Element 1", "7 as the tag of a Shape");
    }

    sealed interface Twin permits Left, Right {}

    record Left(int a, int b) implements Twin {}

    record Right(int a, int b) implements Twin {}

    sealed interface Other permits Up, Down {}

    record Up(float c) implements Other {}

    record Down(float c) implements Other {}

    @Test
    void identicalSwitchesAreWrittenOnce() {
        String text = Source.opencl("").declaring(Twin.class, Other.class).textFor(Backend.OPENCL);
        assertThat(text)
                .contains("Twin_a(", "Twin_b(", "Other_c(")
                .isEqualTo(Source.opencl("")
                        .declaring(Twin.class, Other.class, Left.class)
                        .textFor(Backend.OPENCL));
        assertThat(Pattern.compile("switch").matcher(text).results()).hasSize(2);
    }

    record Named(String name) {}

    record Loose(int[] values) {}

    record Keyword(int global) {}

    record Chain(Chain next) {}

    @DeviceTest
    void badRecordsAreRefusedByNameAndChangeNothing(Context context) {
        Map.of(
                        Named.class,
                        "Named.name is a String",
                        Loose.class,
                        "Loose.values: an array",
                        Keyword.class,
                        "'global' in Keyword",
                        Chain.class,
                        "Chain.next contains itself")
                .forEach((type, message) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> Source.opencl("").declaring(type))
                        .withMessageContaining(message));
        Pair[] pairs = new Pair[100_000];
        Arrays.fill(pairs, new Pair(1, 2));
        DeviceBuffer<Pair[]> buffer = context.upload(pairs);
        Arrays.fill(pairs, new Pair(3, 4));
        pairs[99_000] = null;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.write(pairs))
                .withMessageContaining("Element 99000: the Pair is null");
        assertThat(Set.copyOf(List.of(buffer.toArray()))).containsOnly(new Pair(1, 2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> context.upload(new Cell[] {new Cell(new float[2], new Pair(0, 0))}))
                .withMessageContaining("Cell.weights has @Length(3), got an array of length 2");
    }

    sealed interface Wide {}

    record One(Middle a, Middle b, Middle c, Middle d, Middle e, Middle f) implements Wide {}

    record Two(One a, One b, One c, One d, One e, One f) implements Wide {}

    record Middle(Low a, Low b, Low c, Low d, Low e, Low f) {}

    record Low(Byte16 a, Leaf b, Leaf c, Leaf d, Leaf e, Leaf f, Leaf g, Leaf h, Leaf i, Leaf j, Leaf k, Leaf l) {}

    record Leaf(byte a, byte b, byte c, byte d, byte e, byte f, byte g, byte h) {}

    @DeviceTest
    void refusesATypeOfTooManyMembers(Context context) {
        assertThatThrownBy(() -> context.allocate(Wide[].class, 1)).hasMessageContainingAll("Wide", "20000 members");
    }

    private static final Set<Thread> CALLERS = ConcurrentHashMap.newKeySet();

    record Checked(int value) {
        Checked {
            CALLERS.add(Thread.currentThread());
        }
    }

    record Computed(int value) {
        @Override
        public int value() {
            CALLERS.add(Thread.currentThread());
            return value;
        }
    }

    record Outer(Checked inner) {}

    @DeviceTest
    void writtenConstructorsAndAccessorsRunOnTheCallersThread(Context context) {
        CALLERS.clear();
        Outer[] read = context.allocate(Outer[].class, 1 << 20).toArray();
        Computed[] written = new Computed[read.length];
        Arrays.fill(written, new Computed(3));
        assertThat(context.upload(written).reinterpret(int[].class).toArray()).containsOnly(3);
        assertThat(CALLERS).containsExactly(Thread.currentThread());
    }

    record Entry(int value) {
        static final Entry[] TABLE;

        static {
            try (Context context = Context.open(Device.best())) {
                TABLE = context.allocate(Entry[].class, 1 << 20).toArray();
            }
        }

        public static void main(String[] arguments) {
            System.out.println(TABLE[TABLE.length - 1]);
        }
    }

    @DeviceTest
    void aRecordsOwnStaticInitializerCanReadIt(Device device) throws Exception {
        assertThat(Child.run(Entry.class, device).succeeded()).contains("Entry[value=0]");
    }
}
