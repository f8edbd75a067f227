/** What a backend provides, in terms that both backends share. An adaptor only translates: arguments arrive checked,
 * handles alive, and a queue is never called from two threads at once, except to wait. */
@NullMarked
package dev.gatun.driver;

import org.jspecify.annotations.NullMarked;
