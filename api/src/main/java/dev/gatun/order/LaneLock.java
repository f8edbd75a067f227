package dev.gatun.order;

import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/**
 * A reentrant lock that knows its holder by id. {@code ReentrantLock} stores the thread, and the garbage collector's
 * barrier for that costs a launch as much as the locking itself.
 */
@SuppressWarnings("serial") // never serialized
final class LaneLock extends AbstractQueuedSynchronizer {
    private long holder;
    private int extraHolds;

    void lock() {
        acquire(1);
    }

    /** The holder may be waiting for the device. */
    void lockInterruptibly() {
        if (!tryAcquire(1)) {
            try {
                acquireInterruptibly(1);
            } catch (InterruptedException e) {
                throw Waits.interrupted();
            }
        }
    }

    void unlock() {
        release(1);
    }

    @Override
    protected boolean tryAcquire(int unused) {
        long me = Thread.currentThread().threadId();
        if (compareAndSetState(0, 1)) {
            holder = me;
        } else if (holder == me) {
            extraHolds++;
        } else {
            return false;
        }
        return true;
    }

    @Override
    protected boolean tryRelease(int unused) {
        if (extraHolds > 0) {
            extraHolds--;
            return false;
        }
        holder = 0;
        setState(0);
        return true;
    }
}
