package dev.gatun.order;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeQueue;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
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

    final LaneLock lock = new LaneLock();
    final NativeQueue queue;

    /** The last ticket given out. Guarded by {@link #lock}. */
    long issued;

    /** For each other lane, the last of its tickets that this lane already waits for. Guarded by the scheduler. */
    final Map<Lane, Long> follows = new WeakHashMap<>();

    private final Scheduler scheduler;
    private final NativeContext context;
    private final AtomicLong completed = new AtomicLong();
    private final Milestones milestones;
    private @Nullable NativeFence handoff;

    /** The ticket of the last work that may take long. Read without the lock, as only a hint. */
    private long lastCommand;

    Lane(Scheduler scheduler, NativeContext context, Lifetime parent, Object owner, int index) {
        this.scheduler = scheduler;
        this.context = context;
        this.index = index;
        this.queue = context.newQueue();
        this.milestones = new Milestones(context);
        this.lifetime = new Lifetime(parent, owner, this::release);
    }

    public long handle() {
        lock.lock();
        try {
            return queue.handle();
        } finally {
            lock.unlock();
        }
    }

    public void run(Command command) {
        enter(command.claims());
        try {
            lastCommand = issued;
            command.issue(this, queue);
        } finally {
            lock.unlock();
        }
    }

    /** Runs the host's own access to the claimed regions, in its turn. */
    public void onHost(Claims claims, Runnable access) {
        reached(with(claims, entered -> {
            waitForDriver();
            access.run();
        }));
    }

    /** A hint, read without the lock. */
    public boolean seemsIdle() {
        return hasCompleted(issued);
    }

    /** For work that will wait with the lane locked, which would hold up other lanes that need a word with this one. */
    public void awaitLongWork() {
        if (!scheduler.hasOneLane()) {
            drain(lastCommand);
        }
    }

    /** Runs work that is queued in several steps, with no other work on the claimed regions in between. Returns its ticket. */
    public long with(Claims claims, Consumer<NativeQueue> work) {
        enter(claims);
        try {
            work.accept(queue);
            return issued;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Locks the lane, and orders what is queued next behind all earlier work that conflicts with the claims. While
     * the lock is held, their memory stays alive.
     */
    private void enter(Claims claims) {
        lock.lock();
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

    /** The common case: every block is at home here, so the queue's own order is enough. */
    private boolean admit(Claims claims) {
        long ticket = nextTicket();
        for (int i = 0; i < claims.count(); i++) {
            Region region = claims.region(i);
            Block block = region.block;
            if (block.home != this) {
                return false;
            }
            region.check();
            block.lastUse = ticket;
            if (claims.writes(i)) {
                block.lastWrite = ticket;
            }
        }
        return true;
    }

    long nextTicket() {
        lifetime.check();
        context.checkAlive();
        return ++issued;
    }

    /** New device memory, at home here. */
    public Block allocate(long bytes) {
        lock.lock();
        try {
            long ticket = nextTicket();
            return new Block(queue.allocate(bytes), bytes, this, ticket);
        } finally {
            lock.unlock();
        }
    }

    /** Holds back {@code other}'s later work until this lane's present work is done. Both lanes are locked. */
    void precede(Lane other) {
        if (handoff == null) {
            handoff = context.newFence(false);
        }
        queue.signal(handoff);
        other.queue.waitFor(handoff);
    }

    /** Notes that all work up to a ticket is done. */
    public void reached(long ticket) {
        completed.accumulateAndGet(ticket, Math::max);
    }

    public boolean hasCompleted(long ticket) {
        return completed.get() >= ticket;
    }

    /** A point behind all work queued so far. If {@code start} is given, the time since then is measured. */
    public Milestone mark(boolean timed, @Nullable Milestone start) {
        lock.lock();
        try {
            return milestones.add(queue, completed, nextTicket(), timed, start);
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
        with(new Claims(), entered -> milestone.ifPending(entered::waitFor));
    }

    /** Waits for all work queued so far. */
    public void finish() {
        lifetime.enter();
        try {
            context.checkAlive();
            awaitQueue();
        } finally {
            lifetime.exit();
        }
    }

    /** Waits for the work queued so far, unless it can never run. */
    public void drain() {
        drain(lastTicket());
    }

    /** Waits until the command with this ticket is done, or can never run. Works while the lane is closing. */
    public void drain(long ticket) {
        if (hasCompleted(ticket)) {
            return;
        }
        if (lifetime.tryEnter()) {
            try {
                settle();
            } finally {
                lifetime.exit();
            }
        } else {
            Waits.until(() -> hasCompleted(ticket));
        }
    }

    /** The last ticket. Taking the lock also waits out a command that is being queued. */
    private long lastTicket() {
        lock.lock();
        try {
            return issued;
        } finally {
            lock.unlock();
        }
    }

    /** A fault that is already known is not thrown again, but other queues of a dead OpenCL context may still be running. */
    private void settle() {
        if (!context.isDead()) {
            awaitQueue();
            return;
        }
        try {
            queue.finish();
        } catch (RuntimeException known) {
            // The call that met the fault reported it.
        }
    }

    private void awaitQueue() {
        reached(waitForDriver());
    }

    /** Returns the ticket that was last when the wait began. */
    private long waitForDriver() {
        long ticket;
        if (Waits.mayBlockInDriver()) {
            ticket = lastTicket();
            queue.finish();
        } else {
            NativeFence fence = context.newFence(false);
            try {
                lock.lock();
                try {
                    ticket = issued;
                    queue.signal(fence);
                } finally {
                    lock.unlock();
                }
                Waits.reach(fence);
            } finally {
                fence.close();
            }
        }
        return ticket;
    }

    private void release() {
        Lifetime.runAll(List.of(
                () -> {
                    if (!hasCompleted(lastTicket())) {
                        settle();
                    }
                },
                this::destroy));
    }

    private void destroy() {
        lock.lock();
        try {
            completed.set(Long.MAX_VALUE);
            milestones.close();
            if (handoff != null) {
                handoff.close();
            }
            queue.close();
        } finally {
            lock.unlock();
            scheduler.remove(this);
        }
    }
}
