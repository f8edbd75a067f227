package dev.gatun;

/** How device code is built. */
public enum Profile {
    /** Inlines, across files too, and drops unused code. The default. */
    RELEASE,
    /** Keeps helper functions and line information, and does not optimize. */
    DEBUG
}
