/** What the tables of info keys are made of, for both backends. */
@NullMarked
package dev.gatun.info;

import org.jspecify.annotations.NullMarked;
