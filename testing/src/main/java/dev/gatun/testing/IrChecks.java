package dev.gatun.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.Profile;
import dev.gatun.Source;
import dev.gatun.cuda.CudaCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Checks a method's {@link Ir} rules. Each form of the code is made once, and only if a rule needs it. */
final class IrChecks implements AfterTestExecutionCallback {
    @Override
    public void afterTestExecution(ExtensionContext test) {
        List<Rule> rules = rules(test.getRequiredTestMethod());
        Compiles files = AnnotationSupport.findAnnotation(test.getTestMethod(), Compiles.class)
                .or(() -> AnnotationSupport.findAnnotation(test.getTestClass(), Compiles.class))
                .orElseThrow(
                        () -> new ExtensionConfigurationException("@Ir needs @Compiles on the method or its class."));
        Map<Profile, CudaCode> built = new EnumMap<>(Profile.class);
        Map<List<Object>, Optional<String>> texts = new HashMap<>();
        List<String> failures = new ArrayList<>();
        for (Rule rule : rules) {
            Supplier<Stream<Source>> sources = () -> Stream.of(files.value())
                    .map(name ->
                            Source.resource(test.getRequiredTestClass(), name).profile(rule.profile()));
            Supplier<CudaCode> code = () -> built.computeIfAbsent(
                    rule.profile(),
                    profile ->
                            CudaCode.compile(files.architecture(), sources.get().toArray(Source[]::new)));
            texts.computeIfAbsent(List.of(rule.profile(), rule.phase()), key -> switch (rule.phase()) {
                        case SOURCE ->
                            Optional.of(sources.get()
                                    .map(source -> source.textFor(source.language()))
                                    .collect(Collectors.joining()));
                        case SASS -> disassemble(code.get());
                        case PTX -> Optional.of(code.get().ptx());
                    })
                    .flatMap(rule::violation)
                    .ifPresent(violation -> failures.add(rule.profile() + ": " + violation));
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(
                    failures.size() + " of " + rules.size() + " @Ir checks failed.\n\n" + String.join("\n", failures));
        }
        Assumptions.assumeFalse(texts.containsValue(Optional.empty()), "needs nvdisasm for its SASS rules");
    }

    private static List<Rule> rules(Method method) {
        List<Rule> rules = new ArrayList<>();
        List<String> malformed = new ArrayList<>();
        Ir[] all = method.getAnnotationsByType(Ir.class);
        for (int i = 0; i < all.length; i++) {
            try {
                rules.addAll(Rule.of(all[i]));
            } catch (IllegalArgumentException e) {
                malformed.add("@Ir " + (i + 1) + " is malformed: " + e.getMessage());
            }
        }
        if (!malformed.isEmpty()) {
            throw new ExtensionConfigurationException(String.join("\n", malformed));
        }
        return rules;
    }

    private static Optional<String> disassemble(CudaCode code) {
        try {
            Path cubin = Files.write(Files.createTempFile("gatun", ".cubin"), code.cubin());
            try {
                Process tool;
                try {
                    tool = new ProcessBuilder("nvdisasm", "--print-code", cubin.toString())
                            .redirectErrorStream(true)
                            .start();
                } catch (IOException notInstalled) {
                    return Optional.empty();
                }
                String text = new String(tool.getInputStream().readAllBytes(), UTF_8);
                if (tool.onExit().join().exitValue() != 0) {
                    throw new IOException("nvdisasm failed: " + text);
                }
                return Optional.of(text);
            } finally {
                Files.delete(cubin);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
