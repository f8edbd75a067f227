package dev.gatun.driver;

/** The parts of a grid that only one backend has. {@link Extent#NONE} stands for no offset, and for no cluster. */
public record Special(Extent offset, Extent cluster, boolean cooperative) {
    public static final Special NONE = new Special(Extent.NONE, Extent.NONE, false);

    public boolean hasOffset() {
        return (offset.x() | offset.y() | offset.z()) != 0;
    }

    public boolean hasCluster() {
        return cluster.x() != 0;
    }
}
