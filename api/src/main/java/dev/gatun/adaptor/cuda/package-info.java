/** Translates the driver interface into CUDA driver and NVRTC calls. Everything on the main path is in CUDA 12.0. */
@NullMarked
package dev.gatun.adaptor.cuda;

import org.jspecify.annotations.NullMarked;
