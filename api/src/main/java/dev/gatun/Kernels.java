package dev.gatun;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an interface whose methods launch the kernels of the same names. The annotation processor matches them at
 * compile time, and {@link Context#load(Class)} gives an implementation. Each method takes an optional {@link
 * CommandQueue}, a {@link Grid} and the kernel's arguments, and returns nothing or a timed {@link Event}.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.CLASS)
public @interface Kernels {
    /** Resources beside the interface. With a {@code .cl} and a {@code .cu} file, a device takes its own language. */
    String[] value();

    /** Types to {@linkplain Source#declaring declare} for the kernels. */
    Class<?>[] declaring() default {};
}
