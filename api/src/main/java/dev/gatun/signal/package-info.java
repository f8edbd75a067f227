/** Keeps drivers from taking the signals that the JVM runs on. */
@NullMarked
package dev.gatun.signal;

import org.jspecify.annotations.NullMarked;
