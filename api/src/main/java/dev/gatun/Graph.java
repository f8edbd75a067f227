package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.Recorder.Step;
import dev.gatun.launch.Entry;
import dev.gatun.launch.Replay;
import dev.gatun.order.Command;
import dev.gatun.order.Lifetime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Launches and copies that were checked once, and are queued again with one call. From {@link Context#record}. The
 * steps run in the recorded order, on the queue that replays them.
 */
public final class Graph implements AutoCloseable {
    private final Context context;
    private final List<Step> steps;

    /** For each launch, its place among the steps. */
    private final int[] launches;

    private final Replay replay;
    private final ReentrantLock lock = new ReentrantLock();
    private final Lifetime lifetime;

    Graph(Context context, List<Step> steps) {
        this.context = context;
        this.steps = steps;
        this.launches = IntStream.range(0, steps.size())
                .filter(i -> steps.get(i).kernel() != null)
                .toArray();
        List<Entry> kernels = Arrays.stream(launches)
                .mapToObj(i -> kernelAt(i).entry)
                .distinct()
                .toList();
        this.replay = new Replay(context.driver, prepare(steps), kernels);
        this.lifetime = new Lifetime(context.lifetime, this, replay::release);
    }

    /** Queues the steps on the context's queue, without waiting. */
    public void replay() {
        replay(context.queue());
    }

    /** Queues the steps. Throws {@link IllegalStateException} if a buffer or program that they use is closed. */
    public void replay(CommandQueue queue) {
        context.owns(queue.context, queue);
        context.recorder.refuse("replay");
        exclusively(() -> queue.lane.run(replay));
    }

    /** How many launches were recorded. */
    public int launches() {
        return launches.length;
    }

    /**
     * Changes one argument of one launch for later replays. The value is checked as in any launch.
     *
     * @param launch counted from 0, in the recorded order
     */
    public void update(int launch, String parameter, Object value) {
        exclusively(() -> {
            int index = launches[Objects.checkIndex(launch, launches.length)];
            List<Object> operands = new ArrayList<>(steps.get(index).operands());
            operands.set(kernelAt(index).indexOf(parameter), value);
            change(Map.of(index, steps.get(index).with(operands)));
        });
    }

    /** Puts another buffer wherever the steps use this one. Slices of it are other buffers. Changes all uses or none. */
    public <A> void replace(TypedBuffer<A> recorded, TypedBuffer<A> replacement) {
        replace(Map.of(recorded, replacement));
    }

    /** The same for several buffers at once, as when they change size together, trade places, or are all closed. */
    public void replace(Map<? extends TypedBuffer<?>, ? extends TypedBuffer<?>> replacements) {
        Map<Object, Object> swaps = Map.copyOf(replacements);
        exclusively(() -> {
            Set<Object> unused = new HashSet<>(swaps.keySet());
            Map<Integer, Step> changes = new LinkedHashMap<>();
            for (int i = 0; i < steps.size(); i++) {
                List<Object> operands = steps.get(i).operands();
                if (operands.stream().anyMatch(swaps::containsKey)) {
                    operands.forEach(unused::remove);
                    changes.put(
                            i,
                            steps.get(i)
                                    .with(operands.stream()
                                            .map(old -> swaps.getOrDefault(old, old))
                                            .collect(Collectors.toCollection(ArrayList::new))));
                }
            }
            if (!unused.isEmpty()) {
                throw new IllegalArgumentException(
                        this + " does not use " + unused.iterator().next() + ".");
            }
            change(changes);
        });
    }

    /** Replays already queued still run. */
    @Override
    public void close() {
        context.recorder.refuseIfLent("close");
        lifetime.close();
    }

    @Override
    public String toString() {
        return "Graph[" + launches.length + " launches and " + (steps.size() - launches.length) + " copies or fills on "
                + context.device().id() + "]";
    }

    private Kernel kernelAt(int index) {
        return requireNonNull(steps.get(index).kernel());
    }

    private void change(Map<Integer, Step> changes) {
        Iterator<Command> commands = prepare(changes.values()).iterator();
        changes.forEach((index, step) -> {
            steps.set(index, step);
            replay.replace(index, commands.next());
        });
    }

    private static List<Command> prepare(Collection<Step> steps) {
        List<Command> commands = new ArrayList<>();
        try {
            steps.forEach(step -> commands.add(step.prepare().apply(step.operands())));
            return commands;
        } catch (RuntimeException e) {
            commands.forEach(Command::release);
            throw e;
        }
    }

    private void exclusively(Runnable action) {
        lock.lock();
        try {
            lifetime.run(action);
        } finally {
            lock.unlock();
        }
    }
}
