package dev.gatun.benchmarks;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One row of the report.
 *
 * @param suite the name that selects it on the command line
 * @param operations how many operations one run holds
 * @param bytes moved by one run, or 0
 * @param settles whether work is left after each run, to be done off the clock
 */
record Case(
        String suite,
        String name,
        int operations,
        long bytes,
        boolean settles,
        List<String> subjects,
        Function<Subject<?>, Work> work) {
    private static final int MIB = 1 << 20;

    static List<Case> all(Device device) {
        List<String> java = join(List.of(Subjects.GATUN), Subjects.peers(device));
        List<String> withFloor = join(java, List.of(Subjects.FLOOR));
        boolean cuda = device.backend() == Backend.CUDA;
        List<Case> cases = new ArrayList<>();
        for (int arguments : new int[] {4, 12}) {
            cases.add(new Case(
                    "launch",
                    "enqueue, " + arguments + " arguments",
                    Launches.BATCH,
                    0,
                    true,
                    join(
                            withFloor,
                            device.isGpu()
                                    ? List.of(GatunSubject.TYPED)
                                    : List.of(GatunSubject.TYPED, GatunSubject.BLOCKING)),
                    subject -> Launches.enqueue(subject, arguments)));
        }
        cases.add(
                new Case("launch", "launch and wait", 1, 0, false, withFloor, subject -> Launches.andWait(subject, 1)));
        cases.add(new Case(
                "graph",
                "100 small kernels and wait",
                1,
                0,
                false,
                withFloor,
                subject -> Launches.replay(subject, 100, cuda)));
        long[] sizes = {4096, 100_004, MIB, 3_333_332, 16 * MIB, 64 * MIB, 256 * MIB, 2048L * MIB};
        for (boolean up : new boolean[] {true, false}) {
            String way = up ? " up, " : " down, ";
            for (long bytes : sizes) {
                if (bytes <= 256 * MIB || device.isGpu()) {
                    cases.add(new Case(
                            bytes > 256 * MIB ? "huge" : "transfer",
                            "float[]" + way + size(bytes),
                            1,
                            bytes,
                            false,
                            withFloor,
                            subject -> subject instanceof Floor
                                    ? Moves.pinned(subject, up, bytes)
                                    : Moves.array(subject, up, bytes)));
                }
            }
            for (long bytes : new long[] {MIB, 64 * MIB}) {
                cases.add(new Case(
                        "pinned",
                        "HostBuffer" + way + size(bytes),
                        1,
                        bytes,
                        false,
                        List.of(Subjects.GATUN, Subjects.FLOOR),
                        subject -> Moves.pinned(subject, up, bytes)));
            }
        }
        for (Class<?> type : List.of(
                boolean[].class,
                byte[].class,
                char[].class,
                short[].class,
                int[].class,
                long[].class,
                double[].class)) {
            cases.add(new Case(
                    "types",
                    type.getSimpleName() + " up and down, " + size(40_000_008),
                    1,
                    2 * 40_000_008,
                    false,
                    List.of(Subjects.GATUN),
                    subject -> Moves.roundTrip((GatunSubject) subject, type, 40_000_008)));
        }
        cases.add(new Case(
                "allocate", "allocate and close 4 MiB", 1, 0, false, java, subject -> Moves.allocate(subject, MIB)));
        cases.add(new Case(
                "allocate",
                "allocate and close 4 MiB, zeroed",
                1,
                0,
                false,
                List.of(Subjects.GATUN),
                subject -> Moves.allocateZeroed((GatunSubject) subject, MIB)));
        cases.add(new Case(
                "records",
                "10 million records up and down",
                1,
                0,
                false,
                List.of(Subjects.GATUN, java.get(1)),
                subject -> Records.roundTrip(subject, 10_000_000)));
        cases.add(new Case(
                "build",
                "build three kernels, uncached",
                1,
                0,
                false,
                List.of(Subjects.GATUN, Subjects.FLOOR),
                subject -> Building.uncached(subject, device)));

        if (!cuda) {
            cases.add(new Case(
                    "info",
                    "repeated query of the compute units",
                    Queries.BATCH,
                    0,
                    true,
                    List.of(Subjects.GATUN, "JOCL"),
                    subject -> Queries.computeUnits(subject, device)));
        }
        cases.add(new Case(
                "job", "whole job, two 64 MiB arrays", 1, 0, false, java, subject -> Moves.job(subject, 16 * MIB)));
        cases.addAll(Paths.cases(device, java.subList(0, 2)));
        cases.addAll(Programs.cases(java.get(1)));
        return cases;
    }

    static String size(long bytes) {
        if (bytes % 1024 != 0) {
            return String.format(Locale.ROOT, "%,d B", bytes);
        }
        return bytes >= 1024L * MIB
                ? (bytes >> 30) + " GiB"
                : bytes >= MIB ? bytes / MIB + " MiB" : bytes / 1024 + " KiB";
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
