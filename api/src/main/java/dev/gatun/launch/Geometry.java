package dev.gatun.launch;

import dev.gatun.driver.Arguments;
import dev.gatun.driver.Extent;
import dev.gatun.driver.Special;
import dev.gatun.driver.Traits;
import java.util.Arrays;

/** Settles a launch's group size and work-item count, and checks both against the kernel's and the device's limits. */
public final class Geometry {
    /** Fills a GPU well, and leaves each thread its registers. */
    private static final int GOOD_GROUP = 256;

    private static final int WARP = 32;

    /** What the sizes that a user gave mean. */
    public enum Fit {
        EXACT,
        AT_LEAST,
        GROUPS
    }

    private Geometry() {}

    /** The group is zeros if the user gave none. A launch that is reused with the same grid keeps its answer. */
    @SuppressWarnings("EnumOrdinal") // only compared
    public static void settle(
            Launch launch, Fit fit, int dimensions, long x, long y, long z, int groupX, int groupY, int groupZ) {
        long[] asked = launch.asked;
        long form = (long) groupX << 32 | fit.ordinal() << 2 | dimensions;
        long rest = (long) groupY << 32 | groupZ;
        if (asked[4] == rest && asked[3] == z && asked[2] == y && asked[1] == x && asked[0] == form) {
            return;
        }
        asked[0] = 0;
        Arguments arguments = launch.arguments;
        arguments.dimensions = dimensions;
        arguments.global[0] = x;
        arguments.global[1] = y;
        arguments.global[2] = z;
        arguments.group[0] = groupX;
        arguments.group[1] = groupY;
        arguments.group[2] = groupZ;
        settle(launch, fit);
        asked[0] = form;
        asked[1] = x;
        asked[2] = y;
        asked[3] = z;
        asked[4] = rest;
    }

    private static void settle(Launch launch, Fit fit) {
        Entry entry = launch.entry();
        long[] global = launch.arguments.global;
        long[] group = launch.arguments.group;
        Extent required = entry.limits.requiredGroup();
        if (required.x() != 0) {
            require(entry, required, group);
            launch.arguments.dimensions =
                    Math.max(launch.arguments.dimensions, required.z() > 1 ? 3 : required.y() > 1 ? 2 : 1);
        } else if (group[0] != 0) {
            checkGroup(entry, group);
        } else if (fit == Fit.GROUPS) {
            throw entry.refusal("Grid.groups(...) needs a group size. Add .group(...).");
        } else if (launch.isEmpty()
                || (fit == Fit.EXACT && entry.traits.picksGroups() && !isVast(global[0], global[1], global[2]))) {
            return;
        } else if (fit == Fit.EXACT) {
            divide(entry, global, group);
        } else {
            cover(entry, global, group);
        }
        for (int d = 0; d < 3; d++) {
            long groups = fit == Fit.GROUPS || group[d] == 1 ? global[d] : Math.ceilDiv(global[d], group[d]);
            if (groups > entry.traits.maxGroups().get(d)) {
                throw entry.refusal(
                        groups + " groups of " + group[d] + " in dimension " + d + " are above the limit of "
                                + entry.traits.maxGroups().get(d) + " groups on " + entry.traits.id() + ".");
            }
            if (fit == Fit.EXACT && groups * group[d] != global[d]) {
                throw entry.refusal(global[d] + " work-items in dimension " + d + " are no multiple of the group's "
                        + group[d] + ". Use Grid.atLeast, and let the kernel check its index.");
            }
            global[d] = groups * group[d];
            launch.arguments.groups[d] = (int) groups;
        }
        int[] groups = launch.arguments.groups;
        if (entry.traits.cpu() && isVast(groups[0], groups[1], groups[2])) {
            throw entry.refusal(Arrays.toString(groups) + " groups are above the limit of " + Integer.MAX_VALUE
                    + " in all on " + entry.traits.id() + ".");
        }
    }

    /** A CPU's driver counts all groups in 32 bits, and left to itself may give each one work-item. */
    private static boolean isVast(long x, long y, long z) {
        return (double) x * (double) y * (double) z > Integer.MAX_VALUE;
    }

    /** Checks what only one backend has, once the rest is settled. */
    public static void checkSpecial(Launch launch, Special special) {
        Entry entry = launch.entry();
        Arguments arguments = launch.arguments;
        entry.program.get(() -> entry.kernel.lacks(special)).ifPresent(need -> {
            throw new UnsupportedOperationException(
                    entry.signature + ": " + need + ", which " + entry.traits.id() + " lacks.");
        });
        if (launch.isEmpty()) {
            return;
        }
        for (int d = 0; d < 3 && special.hasCluster(); d++) {
            if (special.cluster().volume() > 8
                    || arguments.groups[d] % special.cluster().get(d) != 0) {
                throw entry.refusal("a cluster holds up to 8 groups, and must divide the grid's "
                        + Arrays.toString(arguments.groups) + ", got " + special.cluster() + ".");
            }
        }
        if (special.cooperative()) {
            int size = (int) (arguments.group[0] * arguments.group[1] * arguments.group[2]);
            long room = (long) entry.traits.computeUnits()
                    * entry.program.get(() -> entry.kernel.occupancy(size, arguments.localBytes));
            long groups = (long) arguments.groups[0] * arguments.groups[1] * arguments.groups[2];
            if (groups > room) {
                throw entry.refusal("only " + room + " groups of " + size + " can run at once on " + entry.traits.id()
                        + ", and a cooperative launch needs all " + groups + ".");
            }
        }
    }

    private static void require(Entry entry, Extent required, long[] group) {
        if (group[0] != 0 && (group[0] != required.x() || group[1] != required.y() || group[2] != required.z())) {
            throw entry.refusal("the source fixes the group at [" + required.x() + ", " + required.y() + ", "
                    + required.z() + "], got " + Arrays.toString(group) + ".");
        }
        for (int d = 0; d < 3; d++) {
            group[d] = required.get(d);
        }
    }

    private static void checkGroup(Entry entry, long[] group) {
        for (int d = 0; d < 3; d++) {
            if (group[d] > entry.traits.maxGroup().get(d)) {
                throw entry.refusal("a group of " + group[d] + " in dimension " + d + " is above the limit of "
                        + entry.traits.maxGroup().get(d) + " on " + entry.traits.id() + ".");
            }
        }
        long size = group[0] * group[1] * group[2];
        if (size > entry.limits.maxGroupSize()) {
            throw entry.refusal("a group of " + size + " work-items is above this kernel's limit of "
                    + entry.limits.maxGroupSize() + " on " + entry.traits.id() + ".");
        }
    }

    /** Powers of two. A small grid gets small groups on a GPU; a CPU's driver would compile again for each size. */
    private static void cover(Entry entry, long[] global, long[] group) {
        Traits traits = entry.traits;
        long budget = Integer.highestOneBit(Math.min(GOOD_GROUP, entry.limits.maxGroupSize()));
        if (traits.gpu()) {
            double items = (double) global[0] * (double) global[1] * (double) global[2];
            while (budget > WARP && items < (double) (budget * traits.computeUnits())) {
                budget >>= 1;
            }
        }
        long x = Math.min(budget, traits.maxGroup().x());
        if (global[1] == 1 && global[2] == 1) {
            group[0] = x;
            group[1] = 1;
            group[2] = 1;
            return;
        }
        x = Math.min(Math.min(x, WARP), powerAbove(global[0]));
        long tall = powerAbove(Math.ceilDiv(global[1], traits.maxGroups().y()));
        long deep = powerAbove(Math.ceilDiv(global[2], traits.maxGroups().z()));
        x = Math.clamp(budget / tall / deep, 1, x);
        group[1] = Math.clamp(
                budget / x / deep,
                1,
                Math.min(powerAbove(global[1]), traits.maxGroup().y()));
        group[2] = Math.min(
                budget / x / group[1],
                Math.min(powerAbove(global[2]), traits.maxGroup().z()));
        group[0] = Math.min(
                budget / group[1] / group[2],
                Math.min(powerAbove(global[0]), traits.maxGroup().x()));
    }

    private static long powerAbove(long n) {
        return Long.highestOneBit(2 * Math.min(n, 1 << 30) - 1);
    }

    /** A group that divides the grid. A dimension that would have too many groups chooses first. */
    private static void divide(Entry entry, long[] global, long[] group) {
        Traits traits = entry.traits;
        int first = global[2] > traits.maxGroups().z()
                ? 2
                : global[1] > traits.maxGroups().y() ? 1 : 0;
        long size = 1;
        for (int i = 0; i < 3; i++) {
            int d = (first + i) % 3;
            long most = Math.min(
                    entry.limits.maxGroupSize() / size, traits.maxGroup().get(d));
            long divisor = divisor(global[d], Math.clamp(GOOD_GROUP / size, 1, most));
            if (size * divisor < WARP
                    || global[d] / divisor > traits.maxGroups().get(d)) {
                divisor = divisor(global[d], most);
            }
            group[d] = divisor;
            size *= divisor;
        }
    }

    /** The largest divisor of {@code n} up to {@code most}, whole warps first. */
    private static long divisor(long n, long most) {
        if (n <= most) {
            return n;
        }
        for (long size = most & -WARP; size > 0 && n % WARP == 0; size -= WARP) {
            if (n % size == 0) {
                return size;
            }
        }
        long size = most;
        while (n % size != 0) {
            size--;
        }
        return size;
    }
}
