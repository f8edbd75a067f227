package dev.gatun.testing;

import dev.gatun.Profile;
import dev.gatun.testing.Ir.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How often one pattern may occur in one form of the code. */
record Rule(Profile profile, Phase phase, String shown, Pattern pattern, String relation, int count) {
    private static final Pattern COUNT = Pattern.compile("\\s*(<=|>=|!=|<|>|=?)\\s*(\\d{1,9})\\s*");
    private static final int MOST_SHOWN = 3;

    /** Throws {@link IllegalArgumentException} if the annotation is malformed. */
    static List<Rule> of(Ir ir) {
        if (ir.counts().length % 2 != 0 || ir.has().length + ir.lacks().length + ir.counts().length == 0) {
            throw new IllegalArgumentException("it needs has, lacks, or counts in pairs of a pattern and a number");
        }

        List<Rule> rules = new ArrayList<>();
        Stream.of(ir.has()).forEach(pattern -> rules.add(of(ir.profile(), ir.phase(), pattern, ">= 1")));
        Stream.of(ir.lacks()).forEach(pattern -> rules.add(of(ir.profile(), ir.phase(), pattern, "0")));
        for (int i = 0; i < ir.counts().length; i += 2) {
            rules.add(of(ir.profile(), ir.phase(), ir.counts()[i], ir.counts()[i + 1]));
        }
        return rules;
    }

    static Rule of(Profile profile, Phase phase, String pattern, String count) {
        Matcher bound = COUNT.matcher(count);
        if (!bound.matches()) {
            throw new IllegalArgumentException("'" + count + "' is no count such as 2 or >= 1");
        }
        return new Rule(
                profile,
                phase,
                pattern,
                IrPattern.compile(pattern, phase),
                bound.group(1).isEmpty() ? "=" : bound.group(1),
                Integer.parseInt(bound.group(2)));
    }

    /** What is wrong with the code, with the lines around the first matches, or else those of its first kernel. */
    Optional<String> violation(String code) {
        List<MatchResult> matches = pattern.matcher(code).results().toList();
        int order = Integer.compare(matches.size(), count);
        if (relation.equals("!=") ? order != 0 : relation.contains(order < 0 ? "<" : order > 0 ? ">" : "=")) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder(shown + " must occur " + relation + " " + count + " times in the "
                + phase + ", found " + matches.size() + ":");
        if (matches.isEmpty()) {
            text.append(lines(code, Math.max(0, code.indexOf(".entry")), 0, 30));
        }
        matches.stream().limit(MOST_SHOWN).forEach(match -> text.append(lines(code, match.start(), 2, 2)));
        return Optional.of(text.toString());
    }

    private static String lines(String code, int at, int before, int after) {
        List<String> lines = code.lines().toList();
        int line = (int) code.chars().limit(at).filter(c -> c == '\n').count();
        return IntStream.rangeClosed(Math.max(0, line - before), Math.min(lines.size() - 1, line + after))
                .mapToObj(i -> (i == line && before > 0 ? "  > " : "    ") + (i + 1) + ": " + lines.get(i))
                .collect(Collectors.joining("\n", "\n", "\n"));
    }
}
