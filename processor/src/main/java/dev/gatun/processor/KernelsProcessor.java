package dev.gatun.processor;

import static java.util.Objects.requireNonNull;

import dev.gatun.Kernels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.MirroredTypesException;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

@SupportedAnnotationTypes("dev.gatun.Kernels")
public final class KernelsProcessor extends AbstractProcessor {
    private int errors;

    /** For javac. */
    public KernelsProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // unclaimed, it would be a warning in users' builds
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement type : ElementFilter.typesIn(round.getElementsAnnotatedWith(Kernels.class))) {
            try {
                process(type, requireNonNull(type.getAnnotation(Kernels.class)));
            } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
                error(type, String.valueOf(e.getMessage()));
            }
        }
        return true;
    }

    private void process(TypeElement type, Kernels annotation) throws IOException {
        if (type.getKind() != ElementKind.INTERFACE
                || !type.getTypeParameters().isEmpty()
                || type.getModifiers().contains(Modifier.PRIVATE)
                || type.getModifiers().contains(Modifier.SEALED)) {
            throw new IllegalArgumentException("@Kernels needs an interface that is not private, sealed or generic.");
        }
        Elements elements = processingEnv.getElementUtils();
        List<String> names = List.of(annotation.value());
        if (names.isEmpty()
                || !names.stream().allMatch(name -> name.matches("(?i).*\\.c[lu]"))
                || names.stream().map(KernelFile::isCuda).distinct().count() < names.size()) {
            throw new IllegalArgumentException(
                    "@Kernels takes a .cl file, a .cu file, or one of each, got " + names + ".");
        }
        List<KernelFile> files = names.stream()
                .map(name -> new FileFinder(processingEnv, type).read(name))
                .toList();
        int before = errors;
        Types types = processingEnv.getTypeUtils();
        List<KernelMethod> methods = new ArrayList<>();
        for (ExecutableElement method : ElementFilter.methodsIn(elements.getAllMembers(type))) {
            if (KernelMethod.isClose(method)
                    || requireNonNull(method.getEnclosingElement()).getKind() != ElementKind.INTERFACE) {
                continue;
            }
            ExecutableType inherited = (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), method);
            KernelMethod read = new KernelMethod(method, inherited, this::error);
            if (methods.stream()
                    .anyMatch(known ->
                            known.name().equals(read.name()) && types.isSubsignature(known.inherited(), inherited))) {
                continue; // Two superinterfaces declare it.
            }
            if (method.getModifiers().contains(Modifier.ABSTRACT)) {
                methods.add(read);
                if (read.check()) {
                    files.forEach(file -> new Matching(file, read, this::error).run());
                }
            } else {
                checkHelper(type, read, files);
            }
        }
        if (errors == before) {
            Generator.generate(elements, type, names, declared(annotation), methods)
                    .writeTo(processingEnv.getFiler());
        }
    }

    /** A method with a body is the user's own, unless it is the only one for a kernel and looks like a launch. */
    private void checkHelper(TypeElement type, KernelMethod helper, List<KernelFile> files) {
        boolean overloaded = ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .anyMatch(other -> other.getSimpleName().contentEquals(helper.name())
                        && other.getModifiers().contains(Modifier.ABSTRACT));
        if (helper.hasGrid() && !overloaded) {
            files.stream()
                    .flatMap(file -> file.called(helper.name()).stream())
                    .limit(1)
                    .forEach(kernel -> error(
                            helper.method(),
                            helper.name() + " would not launch the kernel at " + kernel.place()
                                    + ": it cannot be default, static or private."));
        }
    }

    private static List<? extends TypeMirror> declared(Kernels annotation) {
        try {
            throw new IllegalStateException("javac gave classes: " + Arrays.toString(annotation.declaring()));
        } catch (MirroredTypesException types) {
            return types.getTypeMirrors();
        }
    }

    private void error(Element element, String message) {
        errors++;
        processingEnv.getMessager().printError(message, element);
    }
}
