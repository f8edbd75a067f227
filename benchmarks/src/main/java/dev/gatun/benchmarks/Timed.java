package dev.gatun.benchmarks;

import dev.gatun.bindings.cuda.CU;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Hands the present {@link Work} to JMH, which runs in this process. */
public class Timed {
    static long cudaContext;
    private static final Work NOTHING = new Work(() -> {}, () -> {});
    private static final Deque<Work> WAITING = new ArrayDeque<>();
    private static Work work = NOTHING;

    /** Each iteration of JMH's runs the next of these. */
    static void takeTurns(List<Work> works) {
        WAITING.clear();
        WAITING.addAll(works);
        work = NOTHING;
    }

    /** The CUDA peers and C work on a thread's current context, and JMH has threads of its own. */
    @State(Scope.Thread)
    public static class Binding {
        @Setup(Level.Iteration)
        public void bind() {
            work = WAITING.remove();
            WAITING.add(work);
            if (cudaContext != 0) {
                Subject.check(CU.cuCtxSetCurrent(MemorySegment.ofAddress(cudaContext)));
            }
        }
    }

    @State(Scope.Thread)
    public static class Settling {
        @TearDown(Level.Invocation)
        public void settle() {
            work.settle().run();
        }
    }

    @Benchmark
    public void whole(Binding binding) {
        work.run().run();
    }

    @Benchmark
    public void settling(Binding binding, Settling settling) {
        work.run().run();
    }
}
