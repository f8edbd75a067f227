package dev.gatun.cli;

import java.util.Arrays;

/** The entry point. */
public final class Main {
    private Main() {}

    /**
     * The JDK cannot cache picocli's classes, which are compiled for Java 5, and loading them takes twice as long as
     * clinfo's whole run. The form that scripts call has nothing to parse, and so goes without.
     */
    public static void main(String[] arguments) {
        if (Arrays.equals(arguments, new String[] {"info", "--raw"})) {
            InfoCommand info = new InfoCommand();
            info.raw = true;
            info.run();
        } else {
            System.exit(Gatun.execute(arguments));
        }
    }
}
