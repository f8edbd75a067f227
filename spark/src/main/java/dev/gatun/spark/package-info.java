/** Kernels over the partitions of a Spark Dataset. Start at {@link dev.gatun.spark.KernelMap}. */
@NullMarked
package dev.gatun.spark;

import org.jspecify.annotations.NullMarked;
