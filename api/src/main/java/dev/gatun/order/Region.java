package dev.gatun.order;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The bytes of a {@link Block} that one buffer or slice covers, until it or what it was cut from is closed. */
public final class Region {
    private static final VarHandle CLOSED;

    static {
        try {
            CLOSED = MethodHandles.lookup().findVarHandle(Region.class, "closed", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Region.closed", e);
        }
    }

    public final Block block;
    public final long offset;
    public final long bytes;
    private final @Nullable Region parent;
    /** Read plainly: what decides is a read under a lane's lock, which all later use of the block also takes. */
    private boolean closed;

    public Region(Block block, long bytes) {
        this(block, 0, bytes, null);
    }

    private Region(Block block, long offset, long bytes, @Nullable Region parent) {
        this.block = block;
        this.offset = offset;
        this.bytes = bytes;
        this.parent = parent;
    }

    public Region slice(long start, long length) {
        return new Region(block, length == 0 ? 0 : offset + start, length, this);
    }

    public boolean isView() {
        return parent != null;
    }

    boolean isWhole() {
        Region root = this;
        while (root.parent != null) {
            root = root.parent;
        }
        return bytes == root.bytes;
    }

    public boolean overlaps(Region other) {
        return block == other.block && offset < other.offset + other.bytes && other.offset < offset + bytes;
    }

    public boolean isOpen() {
        for (Region region = this; region != null; region = region.parent) {
            if (region.closed) {
                return false;
            }
        }
        return true;
    }

    void check() {
        if (!isOpen()) {
            throw new IllegalStateException("A buffer of " + bytes + " bytes that this work uses is closed.");
        }
    }

    /** Returns true to the one caller that closed it. */
    public boolean close() {
        return CLOSED.compareAndSet(this, false, true);
    }
}
