package dev.gatun.testing;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** The runs of a {@link DeviceTest}. */
final class DeviceRuns implements TestTemplateInvocationContextProvider {
    @Override
    public boolean supportsTestTemplate(ExtensionContext test) {
        return AnnotationSupport.isAnnotated(test.getTestMethod(), DeviceTest.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext test) {
        DeviceTest needs = AnnotationSupport.findAnnotation(test.getTestMethod(), DeviceTest.class)
                .orElseThrow();
        String selector = System.getenv("GATUN_DEVICE");
        boolean selected = selector != null && !selector.isBlank();
        List<Device> devices = selected ? List.of(Device.best()) : Device.all();
        List<TestTemplateInvocationContext> runs = new ArrayList<>();
        for (Backend backend : needs.backend()) {
            List<Device> own = devices.stream()
                    .filter(device -> device.backend() == backend)
                    .toList();
            if (own.isEmpty()) {
                runs.add(skipped(
                        backend.toString(),
                        "needs a device of " + backend + (selected ? " that GATUN_DEVICE selects" : "")));
            }
            for (Device device : own) {
                String name = device.id() + " " + device.name();
                runs.add(lack(device, needs)
                        .map(lacking -> skipped(name, "needs " + lacking))
                        .orElseGet(() -> new Run(name, new Injection(device))));
            }
        }
        return runs.stream();
    }

    private static Optional<String> lack(Device device, DeviceTest needs) {
        if (!needs.version().isEmpty() && device.version().compareTo(Version.parse(needs.version())) < 0) {
            return Optional.of("version " + needs.version() + ", not " + device.version());
        }
        return Stream.of(needs.extensions())
                .filter(extension -> !device.extensions().contains(extension))
                .findFirst();
    }

    private static Run skipped(String name, String reason) {
        return new Run(name, (ExecutionCondition) test -> ConditionEvaluationResult.disabled(reason));
    }

    private record Run(String name, Extension extension) implements TestTemplateInvocationContext {
        @Override
        public String getDisplayName(int invocationIndex) {
            return name;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(extension);
        }
    }

    /** One context serves the test and its {@code @BeforeEach} and {@code @AfterEach} methods. */
    private static final class Injection implements ParameterResolver, AfterEachCallback {
        private final Device device;
        private @Nullable Context context;

        Injection(Device device) {
            this.device = device;
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
            Class<?> type = parameter.getParameter().getType();
            return type == Context.class || type == Device.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
            if (parameter.getParameter().getType() == Device.class) {
                return device;
            }
            if (context == null) {
                if (device.backend() == Backend.CUDA) { // Contexts share the primary one, which is slow to start.
                    test.getRoot()
                            .getStore(Namespace.create(DeviceRuns.class))
                            .getOrComputeIfAbsent(device, Context::open);
                }
                context = Context.open(device);
            }
            return context;
        }

        @Override
        public void afterEach(ExtensionContext test) {
            if (context != null) {
                context.close();
            }
        }
    }
}
