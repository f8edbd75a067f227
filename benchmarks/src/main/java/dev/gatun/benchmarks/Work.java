package dev.gatun.benchmarks;

/**
 * One thing to time.
 *
 * @param run what is timed
 * @param settle runs after each, off the clock
 * @param verify throws if the runs gave a wrong result, and frees what they used
 */
record Work(Runnable run, Runnable settle, Runnable verify) {
    Work(Runnable run, Runnable verify) {
        this(run, () -> {}, verify);
    }

    static void check(boolean right, String otherwise) {
        if (!right) {
            throw new IllegalStateException("Wrong result: " + otherwise + ".");
        }
    }
}
