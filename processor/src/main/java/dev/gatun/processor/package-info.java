/** Matches {@link dev.gatun.Kernels} interfaces to their kernel files, with no driver at hand. */
@NullMarked
package dev.gatun.processor;

import org.jspecify.annotations.NullMarked;
