/** Values that devices have and Java lacks: vectors, half precision, and fixed-length arrays in records. */
@NullMarked
package dev.gatun.types;

import org.jspecify.annotations.NullMarked;
