/** Allocating device memory, and moving Java data in and out of it. */
@NullMarked
package dev.gatun.memory;

import org.jspecify.annotations.NullMarked;
