/** Source text on its way to a device compiler, and the cache of what comes back. */
@NullMarked
package dev.gatun.compile;

import org.jspecify.annotations.NullMarked;
