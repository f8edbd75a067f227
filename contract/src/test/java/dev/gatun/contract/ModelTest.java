package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.devices;
import static dev.gatun.contract.Fixtures.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Program;
import dev.gatun.opencl.Cl;
import dev.gatun.opencl.ClDeviceInfo;
import dev.gatun.opencl.OpenCl;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.lifecycle.AfterProperty;

/**
 * Random programs on several threads and queues must leave what a plain Java {@link Model} predicts. A try has 1,000
 * steps, so {@code -Djqwik.tries.default=1000} runs a million on each device.
 */
class ModelTest {
    private static final int THREADS = 4;

    private final Map<Device, Program> programs = new HashMap<>();

    @Provide
    Arbitrary<List<List<Model.Step>>> threads() {
        Arbitrary<Integer> choice =
                Arbitraries.integers().between(0, 1 << 20).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(Arbitraries.of(Model.Kind.class), choice, choice, choice, choice)
                .as(Model.Step::new)
                .list()
                .ofSize(1000 / THREADS)
                .list()
                .ofSize(THREADS);
    }

    @Property(seed = "20270104")
    void randomProgramsMatchTheModel(@ForAll("threads") List<List<Model.Step>> threads) {
        List<Device> devices = devices();
        assumeFalse(devices.isEmpty(), "needs a device of OpenCL or CUDA");
        for (Device device : devices) {
            run(programs.computeIfAbsent(device, key -> Context.open(device).compile(Model.KERNELS)), threads);
        }
    }

    @AfterProperty
    void close() {
        programs.values().forEach(program -> program.context().close());
    }

    private static void run(Program program, List<List<Model.Step>> threads) {
        Context context = program.context();
        boolean unordered = context.device()
                .find(ClDeviceInfo.QUEUE_ON_HOST_PROPERTIES)
                .filter(properties -> properties.contains(Cl.QueueProperty.OUT_OF_ORDER_EXEC_MODE_ENABLE))
                .isPresent();
        try (CommandQueue second = context.newQueue();
                CommandQueue third = unordered ? OpenCl.outOfOrderQueue(context) : context.newQueue();
                DeviceBuffer<int[]> total = context.allocate(int[].class, 1)) {
            AtomicInteger counted = new AtomicInteger();
            together(THREADS, Thread.ofPlatform(), thread -> {
                Model model = new Model(program, List.of(context.queue(), second, third), total);
                threads.get(thread).forEach(model::run);
                counted.addAndGet(model.finish());
            });
            assertThat(total.toArray()).containsExactly(counted.get());
        }
    }
}
