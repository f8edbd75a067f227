package dev.gatun.processor;

import dev.gatun.driver.Scalar;
import dev.gatun.launch.Given;
import dev.gatun.launch.Given.Mismatch;
import dev.gatun.processor.KernelFile.Candidate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;

/** Matches one method to exactly one kernel of a file, or says why each candidate fails. */
record Matching(KernelFile file, KernelMethod method, BiConsumer<Element, String> errors) {
    void run() {
        List<Candidate> candidates = file.called(method.name());
        if (candidates.isEmpty() && file.isComplete()) {
            errors.accept(method.method(), file.name + " has no kernel '" + method.name() + "'." + nearest());
        }
        if (candidates.isEmpty() || !candidates.stream().allMatch(Candidate::certain)) {
            return;
        }
        List<Given> given = method.arguments().stream()
                .map(argument -> KernelMethod.given(method.typeOf(argument)).orElseThrow())
                .toList();
        List<Candidate> fitting = new ArrayList<>();
        StringBuilder reasons = new StringBuilder();
        List<Mismatch> mismatches = new ArrayList<>();
        for (Candidate candidate : candidates) {
            String line = "\n" + candidate.place() + ": " + candidate.signature();
            Given.mismatch(candidate.signature(), given)
                    .ifPresentOrElse(
                            mismatch -> {
                                mismatches.add(mismatch);
                                reasons.append(line + ": " + mismatch.reason());
                            },
                            () -> fitting.add(candidate));
        }
        if (mismatches.size() == candidates.size()) {
            int index = mismatches.size() == 1 ? mismatches.getFirst().index() : -1;
            errors.accept(
                    index < 0 ? method.method() : method.arguments().get(index),
                    method.name() + " matches no kernel." + reasons);
        } else if (Given.closest(fitting, Candidate::signature, given).size() > 1
                && candidates.stream().allMatch(Matching::isResolved)) {
            errors.accept(
                    method.method(),
                    method.name() + " matches more than one kernel."
                            + fitting.stream()
                                    .map(kernel -> "\n" + kernel.place() + ": " + kernel.signature())
                                    .collect(Collectors.joining()));
        }
    }

    private static boolean isResolved(Candidate candidate) {
        return candidate.signature().slots().stream()
                .map(slot -> slot.type().scalar())
                .noneMatch(scalar -> scalar == Scalar.UNKNOWN || scalar == Scalar.STRUCT);
    }

    private String nearest() {
        return file.kernels().stream()
                .min(Comparator.comparingInt(kernel -> distance(KernelFile.simpleName(kernel), method.name())))
                .map(kernel -> " The nearest is '" + KernelFile.simpleName(kernel) + "' at " + kernel.place() + ".")
                .orElse("");
    }

    /** The fewest insertions, deletions and changes. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int changed = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(changed, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
