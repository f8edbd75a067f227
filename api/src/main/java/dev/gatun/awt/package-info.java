/** Images to and from {@code java.awt}. Only this package needs the {@code java.desktop} module. */
@NullMarked
package dev.gatun.awt;

import org.jspecify.annotations.NullMarked;
