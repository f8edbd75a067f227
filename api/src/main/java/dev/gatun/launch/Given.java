package dev.gatun.launch;

import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A method's parameter, of which only the type is known. javac and {@code load} hold these against a kernel.
 *
 * @param type the value's or the elements' type; unknown for one that only a launch can check
 */
public record Given(Form form, CType type, String name) {
    public enum Form {
        VALUE,
        BUFFER,
        LOCAL,
        OBJECT
    }

    /** The index is the argument's, or -1 if their number is wrong. */
    public record Mismatch(int index, String reason) {}

    public static Optional<Mismatch> mismatch(Signature kernel, List<Given> given) {
        int arity = kernel.slots().size();
        boolean sized = given.size() == arity + 1 && given.getLast().form == Form.LOCAL;
        if (!kernel.takes(given.size()) || (given.size() > arity && !sized)) {
            return Optional.of(new Mismatch(
                    -1,
                    (given.size() > arity ? "too many" : "too few") + " arguments: it "
                            + Refusals.takes(kernel, given.size())));
        }
        for (int i = 0; i < arity; i++) {
            Slot slot = kernel.slots().get(i);
            if (!given.get(i).serves(slot)) {
                return Optional.of(new Mismatch(i, Refusals.needs(i, slot, given.get(i).name)));
            }
        }
        return Optional.empty();
    }

    /** Of the kernels that fit, those that need no argument widened, or else all. */
    public static <K> List<K> closest(List<K> fitting, Function<K, Signature> signature, List<Given> given) {
        List<K> exact = fitting.stream()
                .filter(kernel -> IntStream.range(
                                0, signature.apply(kernel).slots().size())
                        .allMatch(i -> given.get(i).form != Form.VALUE
                                || Conversions.isAlso(
                                        signature.apply(kernel).slots().get(i).type(), given.get(i).type)))
                .toList();
        return exact.isEmpty() ? fitting : exact;
    }

    private boolean serves(Slot slot) {
        Scalar wanted = slot.type().scalar();
        return switch (form) {
            // Whether bytes were made untyped shows only in the launch.
            case BUFFER ->
                Conversions.takesBuffer(slot, type)
                        || (slot.isBuffer() && wanted == Scalar.STRUCT && type.scalar() == Scalar.CHAR);
            case LOCAL ->
                slot.passing() == Passing.LOCAL || (slot.passing() == Passing.VALUE && wanted == Scalar.UNKNOWN);
            case OBJECT ->
                slot.passing() == Passing.OBJECT || (slot.passing() == Passing.VALUE && wanted == Scalar.UNKNOWN);
            case VALUE ->
                slot.passing() == Passing.VALUE
                        && (wanted == Scalar.UNKNOWN
                                || type.scalar() == Scalar.UNKNOWN
                                || (Conversions.isAlso(slot.type(), type)
                                        && (wanted != Scalar.HALF || type.scalar() == wanted))
                                || widensTo(slot.type()));
        };
    }

    /** A narrower parameter would refuse some values, so it is a mismatch. */
    private boolean widensTo(CType wanted) {
        Scalar scalar = type.scalar();
        return type.width() == 1
                && wanted.width() == 1
                && (scalar.isInteger()
                        ? wanted.scalar().isInteger() && wanted.scalar().bytes >= scalar.bytes
                        : scalar == Scalar.FLOAT && wanted.scalar() == Scalar.DOUBLE);
    }
}
