package dev.gatun.order;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a native object alive while calls use it. Closing refuses new users, waits for the present ones, closes the
 * children, youngest first, and then releases the object. It is idempotent and safe from any thread.
 */
public final class Lifetime {
    private static final int CLOSED = Integer.MIN_VALUE;

    private final @Nullable Lifetime parent;
    private final Object owner;
    private final Runnable release;
    private final AtomicInteger users = new AtomicInteger();
    private final LinkedHashSet<Lifetime> children = new LinkedHashSet<>();
    private final ReentrantLock closing = new ReentrantLock();
    private volatile boolean closed;

    /** Each releases work that users could otherwise wait for without end. Guarded by {@link #children}. */
    private final Set<Runnable> unblockers = new HashSet<>(0);

    /** The caller must be a user of {@code parent}. The owner's {@code toString} names it in errors. */
    public Lifetime(@Nullable Lifetime parent, Object owner, Runnable release) {
        this.parent = parent;
        this.owner = owner;
        this.release = release;
        if (parent != null) {
            synchronized (parent.children) {
                parent.children.add(this);
            }
        }
    }

    public boolean isClosed() {
        return closed;
    }

    public void check() {
        if (isClosed()) {
            throw closedError();
        }
    }

    public boolean tryEnter() {
        if (users.getAndIncrement() < 0) {
            users.decrementAndGet();
            return false;
        }
        return true;
    }

    public void enter() {
        if (!tryEnter()) {
            throw closedError();
        }
    }

    /** May be called by another thread than the one that entered. */
    public void exit() {
        users.decrementAndGet();
    }

    public <T> T get(Supplier<T> use) {
        enter();
        try {
            return use.get();
        } finally {
            exit();
        }
    }

    public void run(Runnable use) {
        enter();
        try {
            use.run();
        } finally {
            exit();
        }
    }

    /** Runs an action as soon as this or an ancestor starts closing. The caller is a user of them all. Returns its undoing. */
    public Runnable whenClosing(Runnable unblocker) {
        synchronized (children) {
            unblockers.add(unblocker);
        }
        return () -> {
            synchronized (children) {
                unblockers.remove(unblocker);
            }
        };
    }

    /** Runs what {@link #whenClosing} was given, here and below. */
    public void unblock() {
        List<Runnable> steps;
        synchronized (children) {
            steps = new ArrayList<>(unblockers);
            unblockers.clear();
            children.forEach(child -> steps.add(child::unblock));
        }
        steps.forEach(Runnable::run);
    }

    public void close() {
        closing.lock();
        try {
            if (isClosed()) {
                return;
            }
            closed = true;
            users.addAndGet(CLOSED);
            Waits.until(() -> {
                boolean alone = users.get() == CLOSED;
                unblock();
                return alone;
            });
            List<Runnable> steps = new ArrayList<>();
            synchronized (children) {
                children.reversed().forEach(child -> steps.add(child::close));
            }
            steps.add(release);
            steps.add(this::leaveParent);
            runAll(steps);
        } finally {
            closing.unlock();
        }
    }

    /** Runs every step, even after one fails, and then throws the first failure. */
    @SuppressWarnings("ReferenceEquality") // an exception cannot suppress itself
    public static void runAll(List<Runnable> steps) {
        RuntimeException first = null;
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (RuntimeException e) {
                if (first == null) {
                    first = e;
                } else if (e != first) {
                    first.addSuppressed(e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private void leaveParent() {
        if (parent != null) {
            synchronized (parent.children) {
                parent.children.remove(this);
            }
        }
    }

    private IllegalStateException closedError() {
        return parent != null && parent.isClosed()
                ? new IllegalStateException("Cannot use " + owner + ": " + parent.owner + " is closed.")
                : new IllegalStateException(owner + " is closed.");
    }
}
