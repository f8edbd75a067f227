package dev.gatun.testing;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once on each device, or only on the one that {@code GATUN_DEVICE} selects. A parameter of type {@link
 * dev.gatun.Context} gets a new context, closed afterwards; one of type {@link Device} gets the device. A backend without
 * a device, and a device that lacks a requirement, show as skipped runs with the reason.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(DeviceRuns.class)
@SuppressWarnings("exports") // only JUnit reaches the extension
public @interface DeviceTest {
    Backend[] backend() default {Backend.CUDA, Backend.OPENCL};

    /** The lowest {@linkplain Device#version version}, such as {@code "2.0"}. Best given with one backend. */
    String version() default "";

    /** OpenCL extensions that the device must have. */
    String[] extensions() default {};
}
