package dev.gatun.order;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Placement;
import dev.gatun.trace.Timeline;
import dev.gatun.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One native queue and its lock. Each command gets a ticket, counting up, so "all work up to here" is a number and
 * costs no native event.
 */
public final class Lane {
    /** Small and unique among the context's open lanes. */
    public final int index;

    public final Lifetime lifetime;
    public final Progress progress;

    final LaneLock lock = new LaneLock();
    final NativeQueue queue;

    /** The last ticket given out. Guarded by {@link #lock}. */
    long issued;

    /** The ticket of the last work that may take any time. Read without the lock, as only a hint. */
    long lastOpenEnded;

    /** For each other lane, the last of its tickets that this lane already waits for. Guarded by the scheduler. */
    final Map<Lane, Long> follows = new WeakHashMap<>();

    /** The same for lanes of other contexts. Guarded by {@link #lock}. */
    private final Map<Lane, Long> followsAbroad = new WeakHashMap<>();

    private final Scheduler scheduler;
    private final NativeContext context;
    private final Milestones milestones;
    private @Nullable NativeFence handoff;
    private @Nullable Timeline timeline;

    Lane(Scheduler scheduler, NativeContext context, NativeQueue queue, Lifetime parent, Object owner, int index) {
        this.scheduler = scheduler;
        this.context = context;
        this.index = index;
        this.queue = queue;
        this.progress = new Progress(this, context);
        this.milestones = new Milestones(context);
        this.lifetime = new Lifetime(parent, owner, this::release);
    }

    public long handle() {
        lock.lockInterruptibly();
        try {
            return queue.handle();
        } finally {
            lock.unlock();
        }
    }

    /** For a query, which queues nothing. */
    public long presentHandle() {
        return queue.presentHandle();
    }

    public void run(Command command) {
        enter(command.claims());
        try {
            if (command.isOpenEnded()) {
                lastOpenEnded = issued;
            }
            if (Trace.isOn()) {
                issueTraced(command);
            } else {
                command.issue(this, queue);
            }
        } finally {
            lock.unlock();
        }
    }

    private void issueTraced(Command command) {
        Trace.record(
                command.isOpenEnded() ? Trace.Kind.LAUNCH : Trace.Kind.TRANSFER,
                scheduler.device,
                command.name(),
                command.bytes(),
                () -> onTimeline(command.name(), entered -> command.issue(this, entered)));
    }

    private void onTimeline(String name, Consumer<NativeQueue> work) {
        if (!Trace.wantsTimeline() || !queue.canTime()) {
            work.accept(queue);
            return;
        }
        if (timeline == null) {
            timeline = new Timeline(context, queue, scheduler.device, index);
        }
        timeline.around(name, () -> work.accept(queue));
    }

    /** Runs the host's own access to the claimed regions, in its turn. */
    public void onHost(String name, Claims claims, Runnable access) {
        progress.reached(withWaits(name, claims, entered -> {
            progress.waitForDriver();
            access.run();
        }));
    }

    /** For work that will wait with the lane locked, which would hold up other lanes that need a word with this one. */
    public void awaitLongWork(Claims claims) {
        if (!scheduler.hasOneLane() || context.isHeldBack()) {
            awaitOpenEnded(claims);
        }
    }

    /** Waits for the work that may take any time, here and wherever it conflicts with the claims. */
    public void awaitOpenEnded(Claims claims) {
        enter(claims);
        lock.unlock();
        progress.awaitOpenEnded();
    }

    /** Runs work that is queued in several steps, with no other work on the claimed regions in between. Returns its ticket. */
    public long with(String name, Claims claims, Consumer<NativeQueue> work) {
        enter(claims);
        return runAndLeave(name, work);
    }

    /** The same for work that waits for the device. It never does so behind a user event, whose thread may need the lock. */
    public long withWaits(String name, Claims claims, Consumer<NativeQueue> work) {
        enter(claims);
        while (context.isHeldBack() && !progress.hasCompleted(lastOpenEnded)) {
            lock.unlock();
            progress.awaitOpenEnded();
            enter(claims);
        }
        return runAndLeave(name, work);
    }

    private long runAndLeave(String name, Consumer<NativeQueue> work) {
        try {
            onTimeline(name, work);
            return issued;
        } finally {
            lock.unlock();
        }
    }

    /** The same for work that may take any time. */
    public void withOpenEnded(String name, Claims claims, Consumer<NativeQueue> work) {
        with(name, claims, entered -> {
            lastOpenEnded = issued;
            work.accept(entered);
        });
    }

    /**
     * Locks the lane, and orders what is queued next behind all earlier work that conflicts with the claims. While
     * the lock is held, their memory stays alive.
     */
    private void enter(Claims claims) {
        lock.lockInterruptibly();
        boolean entered = false;
        try {
            entered = admit(claims);
        } finally {
            if (!entered) {
                lock.unlock();
            }
        }
        if (!entered) {
            scheduler.enterShared(this, claims);
        }
    }

    /** The common case: every block is at home here. */
    private boolean admit(Claims claims) {
        long ticket = nextTicket();
        for (int i = 0; i < claims.count(); i++) {
            if (!admit(ticket, claims.region(i), claims.writes(i))) {
                return false;
            }
        }
        return true;
    }

    /** Notes a use if the block is at home here, where the queue's own order is enough. The lane is locked. */
    boolean admit(long ticket, Region region, boolean write) {
        Block block = region.block;
        if (block.home != this) {
            return false;
        }
        region.check();
        block.lastUse = ticket;
        if (write) {
            block.lastWrite = ticket;
        }
        return true;
    }

    long nextTicket() {
        lifetime.check();
        context.checkAlive();
        return ++issued;
    }

    /** New memory, at home here. */
    public Block allocate(long bytes, Placement placement) {
        lock.lockInterruptibly();
        try {
            long ticket = nextTicket();
            return new Block(queue.allocate(bytes, placement), bytes, placement, this, ticket);
        } finally {
            lock.unlock();
        }
    }

    /** Holds back {@code other}'s later work until this lane's present work is done. Both lanes are locked. */
    public void precede(Lane other) {
        if (handoff == null) {
            handoff = context.newFence(false);
        }
        queue.signal(handoff);
        other.queue.waitFor(handoff);
        if (!progress.hasCompleted(lastOpenEnded)) {
            other.lastOpenEnded = other.issued;
        }
    }

    /** The same for a lane of another context that is to read a block, unless that already follows the last write. */
    public void precedeForReading(Block block, Lane other) {
        if (block.home != this
                || !(progress.hasCompleted(block.lastWrite)
                        || other.followsAbroad.getOrDefault(this, 0L) >= block.lastWrite)) {
            precede(other);
            other.followsAbroad.put(this, issued);
        }
    }

    /** A point behind all work queued so far. If {@code start} is given, the time since then is measured. */
    public Milestone mark(boolean timed, @Nullable Milestone start) {
        lock.lockInterruptibly();
        try {
            return milestones.add(queue, progress, nextTicket(), timed, start);
        } finally {
            lock.unlock();
        }
    }

    /** Lets go of a timing's start that will get no end. */
    public void abandon(Milestone start) {
        lock.lock();
        try {
            milestones.abandon(start);
        } finally {
            lock.unlock();
        }
    }

    /** Holds back later work until a milestone of any lane is reached. */
    public void waitFor(Milestone milestone) {
        withOpenEnded("wait", new Claims(), entered -> milestone.ifPending(entered::waitFor));
    }

    private void release() {
        try {
            progress.drainLast();
        } finally {
            destroy();
        }
    }

    private void destroy() {
        lock.lock();
        try {
            progress.reached(Long.MAX_VALUE);
            List<Runnable> steps = new ArrayList<>(List.of(milestones::close, progress::close));
            if (timeline != null) {
                steps.add(timeline::close);
            }
            if (handoff != null) {
                steps.add(handoff::close);
            }
            steps.add(queue::close);
            Lifetime.runAll(steps);
        } finally {
            lock.unlock();
            scheduler.remove(this);
        }
    }
}
