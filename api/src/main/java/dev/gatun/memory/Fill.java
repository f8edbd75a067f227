package dev.gatun.memory;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;

/** Sets every element of a region to one value, given as its bytes. */
@SuppressWarnings("ArrayRecordComponent") // private to the command
public record Fill(Region region, byte[] value) implements Command {
    private static final byte[] ZERO = {0};

    public static Fill zeros(Region region) {
        return new Fill(region, ZERO);
    }

    @Override
    public Claims claims() {
        return new Claims().add(region, true);
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        if (region.bytes == 0) {
            return;
        }
        NativeMemory memory = region.block.memory;
        int word = (int) Long.lowestOneBit(region.offset | region.bytes | 4);
        if (repeatsEvery(word)) {
            queue.fill(memory, region.offset, region.bytes, wordAt(0, word), word);
            return;
        }
        // Drivers repeat only short patterns: set one element, then keep doubling what is set.
        word = Math.min(word, Integer.lowestOneBit(value.length));
        for (int at = 0; at < value.length; at += word) {
            queue.fill(memory, region.offset + at, word, wordAt(at, word), word);
        }
        for (long set = value.length; set < region.bytes; set *= 2) {
            queue.copy(memory, region.offset, memory, region.offset + set, Math.min(set, region.bytes - set), null);
        }
    }

    private boolean repeatsEvery(int bytes) {
        for (int i = 0; i < value.length; i++) {
            if (value[i] != value[(i + bytes) % value.length]) {
                return false;
            }
        }
        return true;
    }

    private int wordAt(int at, int bytes) {
        int word = 0;
        for (int i = 0; i < bytes; i++) {
            word |= (value[(at + i) % value.length] & 0xff) << (8 * i);
        }
        return word;
    }

    @Override
    public String name() {
        return "fill";
    }

    @Override
    public long bytes() {
        return region.bytes;
    }
}
