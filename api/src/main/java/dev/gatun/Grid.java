package dev.gatun;

import dev.gatun.driver.Arguments;
import dev.gatun.driver.Extent;
import dev.gatun.driver.Special;
import dev.gatun.launch.Geometry;
import dev.gatun.launch.Geometry.Fit;
import dev.gatun.launch.Launch;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The work-items of a launch, in one to three dimensions. A grid with a zero in it launches nothing. */
public final class Grid {
    private static final long LARGEST = 1L << 62;

    private final Fit fit;
    private final int dimensions;
    private final long x;
    private final long y;
    private final long z;

    /** Zeros if the choice is Gatun's. */
    private final int groupX;

    private final int groupY;
    private final int groupZ;

    private final Special special;

    private Grid(Fit fit, int dimensions, long x, long y, long z, int groupX, int groupY, int groupZ, Special special) {
        this.special = special;
        this.fit = fit;
        this.dimensions = dimensions;
        this.x = x;
        this.y = y;
        this.z = z;
        this.groupX = groupX;
        this.groupY = groupY;
        this.groupZ = groupZ;
    }

    /** Exactly so many work-items. Groups must divide them, so a size with no small factor runs slowly on a GPU. */
    public static Grid of(long... sizes) {
        return sized(Fit.EXACT, sizes);
    }

    /** Rounded up to whole groups that fill the device, for a kernel that checks its own index. */
    public static Grid atLeast(long... sizes) {
        return sized(Fit.AT_LEAST, sizes);
    }

    /** So many groups, as CUDA counts. Follow it with {@link #group}. */
    public static Grid groups(long... counts) {
        return sized(Fit.GROUPS, counts);
    }

    /** The same grid with this group (in CUDA, block) size. Dimensions left out are 1. */
    public Grid group(int... sizes) {
        int sizeX = sizes.length > 0 ? sizes[0] : 0;
        int sizeY = sizes.length > 1 ? sizes[1] : 1;
        int sizeZ = sizes.length > 2 ? sizes[2] : 1;
        if (sizes.length > 3 || sizeX < 1 || sizeY < 1 || sizeZ < 1) {
            throw new IllegalArgumentException(
                    "A group needs 1 to 3 sizes of 1 or more, got " + Arrays.toString(sizes) + ".");
        }
        return new Grid(fit, Math.max(dimensions, sizes.length), x, y, z, sizeX, sizeY, sizeZ, special);
    }

    /** OpenCL only: {@code get_global_id} counts from here. */
    public Grid offset(long... origin) {
        if (origin.length != dimensions || Arrays.stream(origin).anyMatch(start -> start < 0 || start > LARGEST)) {
            throw new IllegalArgumentException(
                    this + " needs " + dimensions + " offsets from 0 to 2^62, got " + Arrays.toString(origin) + ".");
        }
        return with(new Special(Extent.of(origin, 0), special.cluster(), special.cooperative()));
    }

    /** CUDA only: all groups run at once, so the kernel can synchronize the whole grid. They must fit on the device. */
    public Grid cooperative() {
        return with(new Special(special.offset(), special.cluster(), true));
    }

    /** CUDA only, from compute capability 9.0: groups form clusters of up to 8, which must divide the grid. */
    public Grid cluster(int... groups) {
        if (groups.length < 1 || groups.length > 3 || Arrays.stream(groups).anyMatch(count -> count < 1 || count > 8)) {
            throw new IllegalArgumentException(
                    "A cluster needs 1 to 3 sizes from 1 to 8, got " + Arrays.toString(groups) + ".");
        }
        Extent cluster = new Extent(groups[0], groups.length > 1 ? groups[1] : 1, groups.length > 2 ? groups[2] : 1);
        return with(new Special(special.offset(), cluster, special.cooperative()));
    }

    private Grid with(Special changed) {
        return new Grid(fit, dimensions, x, y, z, groupX, groupY, groupZ, changed);
    }

    private static Grid sized(Fit fit, long[] sizes) {
        long x = sizes.length > 0 ? sizes[0] : -1;
        long y = sizes.length > 1 ? sizes[1] : 1;
        long z = sizes.length > 2 ? sizes[2] : 1;
        if (sizes.length > 3 || (x | y | z) < 0 || (double) x * (double) y * (double) z > (double) LARGEST) {
            throw new IllegalArgumentException("A grid needs 1 to 3 sizes of 0 or more, with a product up to 2^62, got "
                    + Arrays.toString(sizes) + ".");
        }
        return new Grid(fit, sizes.length, x, y, z, 0, 0, 0, Special.NONE);
    }

    @SuppressWarnings("ReferenceEquality") // the common case must cost one comparison
    void settle(Launch launch) {
        Arguments arguments = launch.arguments;
        Geometry.settle(launch, fit, dimensions, x, y, z, groupX, groupY, groupZ);
        if (special != Special.NONE) {
            Geometry.checkSpecial(launch, special);
        }
        if (arguments.special != special) {
            arguments.special = special;
        }
    }

    @Override
    @SuppressWarnings("exports") // JSpecify is needed only to build Gatun
    public boolean equals(@Nullable Object other) {
        return other instanceof Grid grid && fields().equals(grid.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    private List<Object> fields() {
        return List.of(fit, dimensions, x, y, z, groupX, groupY, groupZ, special);
    }

    /** The call that makes it. */
    @Override
    public String toString() {
        String factory = switch (fit) {
            case EXACT -> "of";
            case AT_LEAST -> "atLeast";
            case GROUPS -> "groups";
        };
        return "Grid." + factory + list(x, y, z) + (groupX == 0 ? "" : ".group" + list(groupX, groupY, groupZ))
                + (special.hasOffset()
                        ? ".offset"
                                + list(
                                        special.offset().x(),
                                        special.offset().y(),
                                        special.offset().z())
                        : "")
                + (special.hasCluster()
                        ? ".cluster"
                                + list(
                                        special.cluster().x(),
                                        special.cluster().y(),
                                        special.cluster().z())
                        : "")
                + (special.cooperative() ? ".cooperative()" : "");
    }

    private String list(long... sizes) {
        return Arrays.stream(sizes, 0, dimensions).mapToObj(Long::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
