package dev.gatun.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.Kernel;
import dev.gatun.KernelBinding;
import dev.gatun.Program;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Writes an interface's implementation. */
final class Generator {
    private Generator() {}

    static JavaFile generate(
            Elements elements,
            TypeElement type,
            List<String> files,
            List<? extends TypeMirror> declared,
            List<KernelMethod> methods) {
        ClassName contract = ClassName.get(type);
        ClassName own = ClassName.get(contract.packageName(), String.join("_", contract.simpleNames()) + "_Gatun");
        TypeSpec.Builder generated = TypeSpec.classBuilder(own)
                .addJavadoc("Generated from {@link $T}. {@code Context.load} makes one.\n", contract)
                .addModifiers(Modifier.FINAL)
                .addSuperinterface(contract)
                .addOriginatingElement(type)
                .addStaticBlock(CodeBlock.of(
                        "$T.register($T.class,$Wpath -> $T.class.getResourceAsStream(path),$W$T.of($L),$W$T.of($L),$W$T::new);\n",
                        KernelBinding.class,
                        contract,
                        contract,
                        List.class,
                        files.stream().map(file -> CodeBlock.of("$S", file)).collect(CodeBlock.joining(", ")),
                        List.class,
                        declared.stream()
                                .map(each -> CodeBlock.of("$T.class", each))
                                .collect(CodeBlock.joining(", ")),
                        own))
                .addField(Program.class, "program", Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(Program.class, "program")
                .addStatement("this.program = program");
        NameAllocator fields = new NameAllocator();
        fields.newName("program");
        for (KernelMethod method : methods) {
            String field = fields.newName(method.name());
            generated
                    .addField(Kernel.class, field, Modifier.PRIVATE, Modifier.FINAL)
                    .addMethod(launch(method, field));
            constructor.addStatement(
                    "this.$N = $T.kernel(program, $S$L)",
                    field,
                    KernelBinding.class,
                    method.name(),
                    method.arguments().stream()
                            .map(argument -> CodeBlock.of(", $T.class", KernelMethod.token(method.typeOf(argument))))
                            .collect(CodeBlock.joining("")));
        }
        if (ElementFilter.methodsIn(elements.getAllMembers(type)).stream()
                .anyMatch(method -> KernelMethod.isClose(method) && !method.isDefault())) {
            generated.addMethod(
                    override("close").addStatement("program.close()").build());
        }
        generated
                .addMethod(constructor.build())
                .addMethod(override("toString")
                        .returns(String.class)
                        .addStatement("return $S + program", contract.simpleName() + " in ")
                        .build());
        return JavaFile.builder(own.packageName(), generated.build())
                .skipJavaLangImports(true)
                .indent("    ")
                .build();
    }

    private static MethodSpec launch(KernelMethod method, String field) {
        var parameters = method.method().getParameters();
        CodeBlock queue =
                method.hasQueue() ? CodeBlock.of("$N", parameters.getFirst().getSimpleName()) : CodeBlock.of("");
        CodeBlock launch = CodeBlock.of(
                "this.$N.call($L)$L.launch($N)",
                field,
                queue,
                method.arguments().stream()
                        .map(argument -> CodeBlock.of(".arg($N)", argument.getSimpleName()))
                        .collect(CodeBlock.joining("")),
                parameters.get(method.hasQueue() ? 1 : 0).getSimpleName());
        MethodSpec.Builder body =
                override(method.name()).returns(TypeName.get(method.inherited().getReturnType()));
        parameters.forEach(parameter -> body.addParameter(
                TypeName.get(method.typeOf(parameter)),
                parameter.getSimpleName().toString()));
        return (method.returnsEvent()
                        ? body.addStatement(
                                "return $L.time(() -> $L)",
                                method.hasQueue() ? queue : "this.program.context().queue()",
                                launch)
                        : body.addStatement(launch))
                .build();
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }
}
