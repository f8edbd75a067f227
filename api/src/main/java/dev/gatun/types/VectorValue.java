package dev.gatun.types;

/** Marks the vector records of this package, which the device lays out by its own rules. */
public interface VectorValue {}
