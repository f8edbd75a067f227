package dev.gatun.launch;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeGraph;
import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Lifetime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A recorded sequence as one command: the backend's own graph where it has one, else a loop over commands that are
 * already checked. Not for two threads at once.
 */
public final class Replay implements Command {
    private final NativeContext context;
    private final List<Command> steps;
    private final List<Entry> kernels;
    private final BitSet changed = new BitSet();
    private @Nullable Claims claims;
    private @Nullable NativeGraph graph;
    private int globals;
    private boolean captured;

    /** The kernels are those that the steps launch. */
    public Replay(NativeContext context, List<Command> steps, List<Entry> kernels) {
        this.context = context;
        this.steps = new ArrayList<>(steps);
        this.kernels = kernels;
    }

    /** Swaps in the same launch with other arguments. */
    public void replace(int index, Command step) {
        Command old = steps.set(index, step);
        if (old instanceof Launch before && step instanceof Launch after && !before.isEmpty() && !after.isEmpty()) {
            changed.set(index);
            if (!before.hasBuffersOf(after)) {
                claims = null;
            }
        } else {
            claims = null;
            captured = false;
        }
        old.release();
    }

    @Override
    public Claims claims() {
        int known = 0;
        for (int i = 0; i < kernels.size(); i++) {
            known += kernels.get(i).globals.size();
        }
        if (claims == null || globals != known) {
            globals = known;
            claims = Claims.union(steps);
        }
        return claims;
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        for (int i = 0; i < kernels.size(); i++) {
            kernels.get(i).program.check();
        }
        if (!captured) {
            capture(lane);
        }
        if (graph == null) {
            for (int i = 0; i < steps.size(); i++) {
                steps.get(i).issue(lane, queue);
            }
            return;
        }
        for (int i = changed.nextSetBit(0); i >= 0; i = changed.nextSetBit(i + 1)) {
            Launch launch = (Launch) steps.get(i);
            graph.update(i, launch.launcher(), launch.arguments);
        }
        changed.clear();
        graph.launch(queue);
    }

    /** Done on the first replay, when the lane's lock keeps every buffer and program alive. */
    private void capture(Lane lane) {
        closeGraph();
        graph = context.capture(steps.stream()
                        .<Consumer<NativeQueue>>map(step -> queue -> step.issue(lane, queue))
                        .toList())
                .orElse(null);
        changed.clear();
        captured = true;
    }

    private void closeGraph() {
        if (graph != null) {
            NativeGraph old = graph;
            graph = null;
            old.close();
        }
    }

    @Override
    public void release() {
        Lifetime.runAll(Stream.<Runnable>concat(
                        Stream.of(this::closeGraph), steps.stream().map(step -> step::release))
                .toList());
    }

    @Override
    public String name() {
        return "graph";
    }

    @Override
    public boolean isOpenEnded() {
        return true;
    }
}
