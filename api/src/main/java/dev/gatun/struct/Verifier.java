package dev.gatun.struct;

import dev.gatun.driver.CType;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import dev.gatun.signal.DriverThreads;
import dev.gatun.struct.Layout.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Holds records against the structs of one program, once for each pair. */
public final class Verifier {
    private final NativeProgram program;
    private final List<Declarer> generated;
    private final Map<List<Object>, Optional<String>> verdicts = new ConcurrentHashMap<>();

    public Verifier(NativeProgram program, List<Declarer> generated) {
        this.program = program;
        this.generated = generated;
    }

    /** How a parameter's struct differs from a layout, if it does. */
    public Optional<String> difference(Signature kernel, int index, Layout layout) {
        Slot slot = kernel.slots().get(index);
        if (generated.isEmpty()) { // A binary has no source to ask about.
            return sizeAgrees(slot.type(), layout)
                    ? Optional.empty()
                    : Optional.of("The struct has " + slot.type().size() + " bytes on the device, and " + layout.size()
                            + " in Java.");
        } else if (generated.size() == 1
                && generated.getFirst().declares(slot.typeName(), layout.java())
                && sizeAgrees(slot.type(), layout)) {
            return Optional.empty();
        }
        // A name means one type, unless a template, a namespace or another file gives it a second meaning.
        boolean plain = generated.size() == 1
                && kernel.name().matches("\\w+")
                && !slot.typeName().equals("struct");
        List<Object> pair =
                List.of(plain ? slot.typeName() : kernel.symbol() + " " + index, slot.type(), layout.java());
        Optional<String> verdict = verdicts.get(pair);
        if (verdict == null) {
            verdict = compare(kernel, index, layout);
            verdicts.put(pair, verdict);
        }
        return verdict;
    }

    private static boolean sizeAgrees(CType type, Layout layout) {
        return type.size() == 0 || type.size() == layout.size();
    }

    private Optional<String> compare(Signature kernel, int index, Layout layout) {
        List<Member> members = new ArrayList<>(layout.paths());
        members.add(new Member("", layout, 0));
        NativeProgram.Members found = DriverThreads.call(() -> program.members(
                kernel, index, members.stream().map(Member::name).toList()));
        if (!found.failure().isEmpty()) {
            return Optional.of(
                    "The struct's members must have the record's names. The compiler says: " + found.failure());
        }
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            CType ours = member.layout().type();
            CType theirs = found.types().get(i);
            String name = member.name().isEmpty() ? "The struct" : "Its member '" + member.name() + "'";
            if (!sameKind(theirs, ours)) {
                return Optional.of(name + " is " + theirs.name("a struct") + " on the device, and "
                        + ours.name("a record") + " in Java.");
            } else if (found.offsets().get(i) != member.offset()) {
                return Optional.of(name + " is at byte " + found.offsets().get(i) + " on the device, and at "
                        + member.offset() + " in Java.");
            } else if (theirs.size() != ours.size()) {
                return Optional.of(
                        name + " has " + theirs.size() + " bytes on the device, and " + ours.size() + " in Java.");
            }
        }
        return Optional.empty();
    }

    /** A half may be declared as its bits, and a vector that CUDA lacks as a struct. */
    private static boolean sameKind(CType theirs, CType ours) {
        Scalar held = ours.scalar() == Scalar.HALF ? Scalar.SHORT : ours.scalar();
        return (theirs.scalar().isHeldBy(held) && theirs.width() == ours.width())
                || (theirs.scalar() == Scalar.STRUCT && ours.isStructOnCuda());
    }
}
