package dev.gatun.testing;

import dev.gatun.Profile;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A rule about the code that the {@link Compiles} files become, checked after the test method. Each pattern is a
 * regular expression, or one of {@link IrPattern}. PTX needs NVRTC, but no GPU.
 *
 * {@snippet :
 * @Test
 * @Compiles("saxpy.cu")
 * @Ir(has = IrPattern.FMA, lacks = {IrPattern.DOUBLE_ARITHMETIC, IrPattern.SPILL})
 * @Ir(profile = Profile.DEBUG, counts = {IrPattern.CALL, ">= 1"})
 * void staysInSinglePrecision() {}
 * }
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(Ir.Rules.class)
@ExtendWith(IrChecks.class)
@SuppressWarnings("exports") // only JUnit reaches the extension
public @interface Ir {
    enum Phase {
        /** The text with its defines and includes written in. */
        SOURCE,
        PTX,
        /** Machine code. Needs {@code nvdisasm} on the path; without it the test is skipped once the rest has passed. */
        SASS
    }

    Profile profile() default Profile.RELEASE;

    Phase phase() default Phase.PTX;

    String[] has() default {};

    String[] lacks() default {};

    /** Pairs of a pattern and how often it occurs, such as {@code "2"}, {@code ">= 1"} or {@code "< 4"}. */
    String[] counts() default {};

    @Documented
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @ExtendWith(IrChecks.class)
    @interface Rules {
        Ir[] value();
    }
}
