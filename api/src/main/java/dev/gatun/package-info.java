/** Devices, contexts, buffers and kernels, on OpenCL and CUDA alike. Start at {@link dev.gatun.Context}.
 *
 * <p>Every object may be used from any thread. Misuse throws a standard Java exception before any native call; what a
 * driver reports becomes a {@link dev.gatun.StatusException}. */
@NullMarked
package dev.gatun;

import org.jspecify.annotations.NullMarked;
