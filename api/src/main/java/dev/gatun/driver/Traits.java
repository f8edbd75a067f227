package dev.gatun.driver;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What the shared logic must know about a device.
 *
 * @param version text that holds the OpenCL version, or the compute capability
 * @param maxGroup work-items in a group, by dimension
 * @param maxGroups groups in a grid, by dimension
 * @param alignment a kernel's buffer argument must start at a multiple of this many bytes
 * @param sharesHostMemory whether mapping device memory costs no copy
 * @param picksGroups whether the driver chooses a group size when given none
 */
public record Traits(
        String id,
        String name,
        String version,
        List<String> extensions,
        boolean gpu,
        boolean cpu,
        Optional<UUID> uuid,
        int computeUnits,
        long globalMemory,
        long maxAllocation,
        long localMemory,
        int maxGroupSize,
        Extent maxGroup,
        Extent maxGroups,
        int alignment,
        boolean doubles,
        boolean sharesHostMemory,
        boolean picksGroups) {
    public UnsupportedOperationException lack(String feature, String need) {
        return new UnsupportedOperationException(feature + " needs " + need + ", which " + id + " lacks.");
    }
}
