/** Testing kernels from JUnit 5. */
@NullMarked
package dev.gatun.testing;

import org.jspecify.annotations.NullMarked;
