package dev.gatun.testing;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The kernel files that the {@link Ir} rules of a test method, or of all in a class, are about. They are linked. */
@Documented
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface Compiles {
    /** Resources beside the test class. */
    String[] value();

    String architecture() default "sm_90";
}
