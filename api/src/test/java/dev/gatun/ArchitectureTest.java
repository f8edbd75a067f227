package dev.gatun;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/bindings/"))
            .importPackages("dev.gatun");
    private static final String[] OPENCL = {"dev.gatun.adaptor.opencl", "dev.gatun.opencl"};
    private static final String[] CUDA = {"dev.gatun.adaptor.cuda", "dev.gatun.cuda"};

    @Test
    void sharedCodeKnowsNoBackend() {
        noClasses()
                .that()
                .resideOutsideOfPackages(OPENCL)
                .and()
                .resideOutsideOfPackages(CUDA)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.gatun.adaptor..", "dev.gatun.bindings..", "dev.gatun.opencl", "dev.gatun.cuda")
                .check(CLASSES);
    }

    @Test
    void theBackendsDoNotKnowEachOther() {
        noClasses()
                .that()
                .resideInAnyPackage(OPENCL)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..cuda", "..nvrtc", "..nvjitlink")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(CUDA)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..opencl")
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void starImportsClashWithNothingInTheJdk() {
        List<String> names = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(type -> type.getPackageName().matches("dev\\.gatun(\\.opencl|\\.cuda)?"))
                .map(JavaClass::getSimpleName)
                .toList();
        assertThat(names).contains("Context").doesNotHaveDuplicates();
        for (String jdk : List.of(
                "java.lang",
                "java.util",
                "java.util.stream",
                "java.nio",
                "java.io",
                "java.nio.file",
                "java.util.function",
                "java.util.concurrent",
                "java.lang.foreign")) {
            assertThat(names).noneMatch(name -> Class.forName(Object.class.getModule(), jdk + "." + name) != null);
        }
    }
}
