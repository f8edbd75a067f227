/** JUnit 5 extensions and AssertJ assertions for kernels. */
module dev.gatun.testing {
    requires transitive dev.gatun;
    requires transitive org.assertj.core;
    requires transitive org.junit.jupiter.api;
    requires static org.jspecify;

    exports dev.gatun.testing;

    opens dev.gatun.testing to
            org.junit.platform.commons;
}
