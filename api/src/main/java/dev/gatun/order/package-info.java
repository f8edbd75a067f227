/** Lifetimes, and the order of work across queues and threads. */
@NullMarked
package dev.gatun.order;

import org.jspecify.annotations.NullMarked;
