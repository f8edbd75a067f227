package dev.gatun.order;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The bytes of a {@link Block} that one buffer or slice covers, until it or what it was cut from is closed. */
public final class Region {
    private static final int CLOSED = 1;
    private static final int HELD = 2;
    private static final VarHandle STATE;

    static {
        try {
            STATE = MethodHandles.lookup().findVarHandle(Region.class, "state", int.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Region.state", e);
        }
    }

    public final Block block;
    public final long offset;
    public final long bytes;

    /** Whether it covers all that its buffer does. */
    public final boolean whole;

    private final @Nullable Region parent;
    private final Region root;

    /** Set on a root. Until then its slices need not ask each one that they were cut from. */
    private boolean hasClosedSlice;

    /** Read plainly: what decides is a read under a lane's lock, which all later use of the block also takes. */
    private int state;

    public Region(Block block, long bytes) {
        this(block, 0, bytes, null);
    }

    private Region(Block block, long offset, long bytes, @Nullable Region parent) {
        this.block = block;
        this.offset = offset;
        this.bytes = bytes;
        this.whole = parent == null || (parent.whole && bytes == parent.bytes);
        this.parent = parent;
        this.root = parent == null ? this : parent.root;
    }

    public Region slice(long start, long length) {
        return new Region(block, length == 0 ? 0 : offset + start, length, this);
    }

    public boolean isView() {
        return parent != null;
    }

    public boolean overlaps(Region other) {
        return block == other.block && offset < other.offset + other.bytes && other.offset < offset + bytes;
    }

    /** Whether work may use it: it is neither closed nor held. */
    public boolean isOpen() {
        return states() == 0;
    }

    public boolean isClosed() {
        return (states() & CLOSED) != 0;
    }

    /** Why it is not open. */
    public String obstacle() {
        return isClosed() ? "closed" : "mapped";
    }

    public void check() {
        if (!isOpen()) {
            throw refusal();
        }
    }

    /** Returns true to the one caller that must free the memory. */
    public boolean close() {
        if (isView()) {
            root.hasClosedSlice = true;
        }
        return (int) STATE.getAndBitwiseOr(this, CLOSED) == 0;
    }

    /** Refuses all new work on the whole buffer until {@link #letGo}. Returns the same bytes, for the holder's use. */
    public Region hold() {
        if (!STATE.compareAndSet(root, 0, HELD)) {
            throw refusal();
        }
        return new Region(block, root.bytes).slice(offset, bytes);
    }

    /** Returns true if the buffer was closed meanwhile, and the caller must free the memory. */
    public boolean letGo() {
        return ((int) STATE.getAndBitwiseAnd(root, ~HELD) & CLOSED) != 0;
    }

    private IllegalStateException refusal() {
        return new IllegalStateException(
                "A buffer or image of " + bytes + " bytes that this work uses is " + obstacle() + ".");
    }

    private int states() {
        if (parent == null) {
            return state;
        }
        int all = state | root.state;
        for (Region above = parent; root.hasClosedSlice && above != null; above = above.parent) {
            all |= above.state;
        }
        return all;
    }
}
