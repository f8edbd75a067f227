/** Events for JDK Flight Recorder. */
@NullMarked
package dev.gatun.trace;

import org.jspecify.annotations.NullMarked;
