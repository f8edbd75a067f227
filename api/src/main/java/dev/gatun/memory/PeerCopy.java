package dev.gatun.memory;

import dev.gatun.order.Claims;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.util.concurrent.locks.ReentrantLock;

/** A copy between two contexts that the devices make by themselves. */
public final class PeerCopy {
    /** Only its holder has lanes of two contexts locked, so opposite copies cannot deadlock. */
    private static final ReentrantLock CROSSING = new ReentrantLock();

    private PeerCopy() {}

    public static void run(Lane source, Region from, Lane target, Region to) {
        Copy copy = new Copy(from, to);
        CROSSING.lock();
        try {
            source.with(
                    "send",
                    new Claims().add(from, false),
                    out -> target.with("receive", new Claims().add(to, true), in -> {
                        source.precedeForReading(from.block, target);
                        copy.issue(target, in);
                        target.precede(source);
                    }));
        } finally {
            CROSSING.unlock();
        }
    }
}
