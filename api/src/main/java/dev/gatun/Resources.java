package dev.gatun;

import java.util.OptionalLong;

/**
 * What the compiler gave a kernel. A figure is empty where the driver does not tell.
 *
 * @param registers for each work-item
 * @param spillBytes stored and loaded because registers ran out
 * @param localMemory bytes for each group that the kernel declares; in CUDA, static shared memory
 * @param privateMemory bytes for each work-item outside registers; in CUDA, local memory
 */
public record Resources(OptionalLong registers, OptionalLong spillBytes, long localMemory, long privateMemory) {}
