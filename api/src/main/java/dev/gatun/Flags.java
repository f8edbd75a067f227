package dev.gatun;

import java.util.AbstractSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Set;

/** An unmodifiable set of flags, which also keeps the bits that Gatun has no name for. */
public final class Flags<E extends Enum<E>> extends AbstractSet<E> {
    private final Set<E> named;
    private final long unknownBits;

    public Flags(EnumSet<E> named, long unknownBits) {
        this.named = Collections.unmodifiableSet(named.clone());
        this.unknownBits = unknownBits;
    }

    public long unknownBits() {
        return unknownBits;
    }

    @Override
    public Iterator<E> iterator() {
        return named.iterator();
    }

    @Override
    public int size() {
        return named.size();
    }

    @Override
    public String toString() {
        return named + (unknownBits == 0 ? "" : " and 0x" + Long.toHexString(unknownBits));
    }
}
