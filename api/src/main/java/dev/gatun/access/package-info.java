/** The way from the backends' own packages into the object model. */
@NullMarked
package dev.gatun.access;

import org.jspecify.annotations.NullMarked;
