/** Records as C structs and sealed interfaces as tagged unions: their layout, declarations and copying. */
@NullMarked
package dev.gatun.struct;

import org.jspecify.annotations.NullMarked;
