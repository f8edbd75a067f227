/** What only OpenCL has. */
@NullMarked
package dev.gatun.opencl;

import org.jspecify.annotations.NullMarked;
