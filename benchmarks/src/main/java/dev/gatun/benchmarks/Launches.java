package dev.gatun.benchmarks;

/** Work made of small kernels. */
final class Launches {
    /** Well within a driver's queue, so that enqueuing never waits for the device. */
    static final int BATCH = 200;

    private Launches() {}

    static Work enqueue(Subject<?> subject, int arguments) {
        subject.prepareLaunches();
        return new Work(() -> subject.launchNext(arguments, BATCH), subject::finish, verifier(subject, arguments));
    }

    static Work andWait(Subject<?> subject, int count) {
        subject.prepareLaunches();
        return new Work(
                () -> {
                    subject.launchNext(4, count);
                    subject.finish();
                },
                verifier(subject, 4));
    }

    /** A graph for Gatun and for C on CUDA, and a launch loop for the rest. */
    static Work replay(Subject<?> subject, int count, boolean cuda) {
        Runnable replay;
        if (subject instanceof GatunSubject gatun) {
            replay = gatun.context.record(() -> gatun.launches(4, 0, count))::replay;
        } else if (subject instanceof Floor floor && cuda) {
            replay = floor.capture(count);
        } else {
            return andWait(subject, count);
        }
        int[] replays = {0};
        return new Work(
                () -> {
                    replay.run();
                    subject.finish();
                    replays[0]++;
                },
                () -> {
                    subject.expect(4, 0, count, replays[0]);
                    subject.verifyLaunches();
                });
    }

    private static Runnable verifier(Subject<?> subject, int arguments) {
        int first = subject.launched();
        return () -> {
            subject.expect(arguments, first, subject.launched() - first, 1);
            subject.verifyLaunches();
        };
    }
}
