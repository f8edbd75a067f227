/** Raw, unchecked bindings for OpenCL, the CUDA driver, NVRTC and nvJitLink, and the lookup of those libraries. */
module dev.gatun.bindings {
    requires static org.jspecify;

    exports dev.gatun.bindings;
    exports dev.gatun.bindings.cuda;
    exports dev.gatun.bindings.nvjitlink;
    exports dev.gatun.bindings.nvrtc;
    exports dev.gatun.bindings.opencl;
}
