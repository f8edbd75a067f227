package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.StatusException;
import dev.gatun.bindings.cuda.CUDA_KERNEL_NODE_PARAMS_v2_st;
import dev.gatun.driver.Arguments;
import dev.gatun.driver.NativeGraph;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;

/** A CUDA graph, captured from a stream of its own. */
final class CuGraph implements NativeGraph {
    private final CuContext context;

    /** The last node of each step. Updates name nodes, so the graph is kept beside its executable form. */
    private final long[] nodes;

    private final MemorySegment graph;
    private final MemorySegment executable;
    private final MemorySegment parameters = CUDA_KERNEL_NODE_PARAMS_v2_st.allocate(Arena.ofAuto());

    CuGraph(CuContext context, List<Consumer<NativeQueue>> steps) {
        this.context = context;
        this.nodes = new long[steps.size()];
        CuStream capture = CuStream.create(context, 0);
        try {
            this.graph = capture(capture, steps);
        } catch (RuntimeException e) {
            capture.close();
            throw e;
        }
        try {
            capture.close();
            this.executable = context.create("cuGraphInstantiate", out -> cuGraphInstantiateWithFlags(out, graph, 0));
        } catch (RuntimeException e) {
            destroy(graph);
            throw e;
        }
    }

    private MemorySegment capture(CuStream on, List<Consumer<NativeQueue>> steps) {
        context.call(
                "cuStreamBeginCapture", () -> cuStreamBeginCapture_v2(on.stream, CU_STREAM_CAPTURE_MODE_RELAXED()));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(JAVA_INT);
            MemorySegment last = arena.allocate(ADDRESS);
            for (int i = 0; i < nodes.length; i++) {
                steps.get(i).accept(on);
                if (context.get(
                                "cuStreamGetCaptureInfo",
                                count -> cuStreamGetCaptureInfo_v2(on.stream, state, NULL, NULL, last, count))
                        > 0) {
                    nodes[i] = last.get(C_POINTER, 0).get(JAVA_LONG, 0);
                }
            }
        } catch (RuntimeException e) {
            try {
                destroy(end(on));
            } catch (StatusException spoiled) {
                e.addSuppressed(spoiled);
            }
            throw e;
        }
        return end(on);
    }

    private MemorySegment end(CuStream on) {
        return context.create("cuStreamEndCapture", out -> cuStreamEndCapture(on.stream, out));
    }

    @Override
    public void launch(NativeQueue queue) {
        context.call("cuGraphLaunch", () -> cuGraphLaunch(executable, ((CuStream) queue).stream));
    }

    @Override
    public void update(int step, NativeKernel.Launcher launcher, Arguments arguments) {
        ((CuLauncher) launcher).describe(arguments, parameters);
        context.call(
                "cuGraphExecKernelNodeSetParams",
                () -> cuGraphExecKernelNodeSetParams_v2(executable, MemorySegment.ofAddress(nodes[step]), parameters));
    }

    /** Replays that are still running finish first; the driver sees to that. */
    @Override
    public void close() {
        try {
            context.release("cuGraphExecDestroy", () -> cuGraphExecDestroy(executable));
        } finally {
            destroy(graph);
        }
    }

    private void destroy(MemorySegment captured) {
        context.release("cuGraphDestroy", () -> cuGraphDestroy(captured));
    }
}
