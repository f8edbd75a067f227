package dev.gatun.compile;

import dev.gatun.driver.Compiled;
import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Unit;
import dev.gatun.signal.DriverThreads;
import dev.gatun.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Builds programs, through the cache where the backend gains by it. */
public final class Builds {
    private Builds() {}

    public static NativeProgram build(NativeContext context, String device, List<Unit> units) {
        return Trace.record(
                Trace.Kind.BUILD,
                device,
                units.stream().map(Unit::name).collect(Collectors.joining(" + ")),
                units.stream().mapToLong(unit -> unit.text().length()).sum(),
                () -> build(context, units));
    }

    private static NativeProgram build(NativeContext context, List<Unit> units) {
        return DriverThreads.call(() -> {
            Optional<String> key = context.compilerIdentity()
                    .filter(identity -> units.stream().allMatch(Unit::selfContained))
                    .map(identity -> CompileCache.key(identity, units));
            if (key.isEmpty()) {
                return context.build(units);
            }
            CompileCache cache = CompileCache.ofUser();
            Optional<Compiled> cached = cache.get(key.get());
            if (cached.isPresent()) {
                try {
                    return context.load(units, cached.get());
                } catch (RuntimeException refused) {
                    context.checkAlive(); // Otherwise building afresh either works or gives the better error.
                }
            }
            NativeProgram program = context.build(units);
            try {
                cache.put(key.get(), program.compiled());
            } catch (RuntimeException e) {
                program.close();
                throw e;
            }
            return program;
        });
    }
}
