package dev.gatun.order;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The regions that a command reads and writes. Reusable, so that a launch allocates nothing. */
public final class Claims {
    private @Nullable Region[] regions = new Region[4];
    private boolean[] writes = new boolean[4];
    private int count;

    public Claims add(Region region, boolean write) {
        if (count == regions.length) {
            regions = Arrays.copyOf(regions, 2 * count);
            writes = Arrays.copyOf(writes, 2 * count);
        }
        regions[count] = region;
        writes[count++] = write;
        return this;
    }

    /** Every claim of the given commands, each region once. */
    public static Claims union(List<? extends Command> commands) {
        Map<Region, Boolean> merged = new LinkedHashMap<>();
        for (Command command : commands) {
            Claims claims = command.claims();
            for (int i = 0; i < claims.count; i++) {
                merged.merge(claims.region(i), claims.writes[i], Boolean::logicalOr);
            }
        }
        Claims union = new Claims();
        merged.forEach(union::add);
        return union;
    }

    public int count() {
        return count;
    }

    public Region region(int index) {
        return requireNonNull(regions[index]);
    }

    public boolean writes(int index) {
        return writes[index];
    }

    /** The regions stay reachable from here, since overwriting them would cost a barrier each. */
    public void clear() {
        count = 0;
    }
}
