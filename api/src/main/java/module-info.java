/** A typed OpenCL and CUDA host library. */
module dev.gatun {
    requires dev.gatun.bindings;
    requires static transitive org.jspecify;

    exports dev.gatun;
    exports dev.gatun.cuda;
    exports dev.gatun.opencl;

    uses dev.gatun.driver.Driver;

    provides dev.gatun.driver.Driver with
            dev.gatun.adaptor.cuda.CuDriver,
            dev.gatun.adaptor.opencl.ClDriver;
}
