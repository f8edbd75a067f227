package dev.gatun.benchmarks;

import dev.gatun.bindings.cuda.CU;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Hands the present {@link Work} to JMH, which runs in this process. */
public class Timed {
    static long cudaContext;
    static Work work = new Work(() -> {}, () -> {});

    /** The CUDA peers and C work on a thread's current context, and JMH has threads of its own. */
    @State(Scope.Thread)
    public static class Binding {
        @Setup
        public void bind() {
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
