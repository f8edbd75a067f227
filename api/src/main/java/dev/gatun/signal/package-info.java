/** Keeps drivers and their threads from taking the signals that the JVM runs on, or ending its process. */
@NullMarked
package dev.gatun.signal;

import org.jspecify.annotations.NullMarked;
