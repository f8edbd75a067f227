/** What each driver status means, and which exception it becomes. */
@NullMarked
package dev.gatun.status;

import org.jspecify.annotations.NullMarked;
