/** Translates the driver interface into OpenCL calls. Everything on the main path is OpenCL 1.2. */
@NullMarked
package dev.gatun.adaptor.opencl;

import org.jspecify.annotations.NullMarked;
