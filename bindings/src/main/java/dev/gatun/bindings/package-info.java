/** Finds the native libraries behind the generated bindings. */
@NullMarked
package dev.gatun.bindings;

import org.jspecify.annotations.NullMarked;
