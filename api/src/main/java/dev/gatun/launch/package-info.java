/** Checking a launch against its kernel, and queuing it once or as part of a graph. */
@NullMarked
package dev.gatun.launch;

import org.jspecify.annotations.NullMarked;
