/** A typed OpenCL and CUDA host library. */
@SuppressWarnings("module") // the processor is built later
module dev.gatun {
    requires dev.gatun.bindings;
    requires static java.desktop;
    requires static jdk.jfr;
    requires static org.jspecify;

    exports dev.gatun;
    exports dev.gatun.awt;
    exports dev.gatun.cuda;
    exports dev.gatun.opencl;
    exports dev.gatun.types;
    exports dev.gatun.compile to
            dev.gatun.processor;
    exports dev.gatun.driver to
            dev.gatun.processor;
    exports dev.gatun.launch to
            dev.gatun.processor;

    uses dev.gatun.driver.Driver;

    provides dev.gatun.driver.Driver with
            dev.gatun.adaptor.cuda.CuDriver,
            dev.gatun.adaptor.opencl.ClDriver;
}
