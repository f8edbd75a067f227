/** JMH benchmarks of Gatun beside its peers and the bare driver. {@link dev.gatun.benchmarks.Main} runs them. */
@NullMarked
package dev.gatun.benchmarks;

import org.jspecify.annotations.NullMarked;
