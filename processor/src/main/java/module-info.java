/** The {@code @Kernels} annotation processor. */
module dev.gatun.processor {
    requires com.palantir.javapoet;
    requires dev.gatun;
    requires jdk.compiler;
    requires static org.jspecify;

    provides javax.annotation.processing.Processor with
            dev.gatun.processor.KernelsProcessor;
}
