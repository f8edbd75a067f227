package dev.gatun.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class IncludesTest {
    @Test
    void guardedDiamondsStayLinear() {
        Recipe recipe = Recipe.of(new Text("main.cl", "", "#include \"h0\""), false);
        for (int i = 0; i < 60; i++) {
            String next = "#include \"h" + (i + 1) + "\"\n";
            recipe = recipe.withHeader(
                    "h" + i,
                    List.of(
                                    "#pragma once\n%2$s%2$s",
                                    "#ifndef H%1$d\n#define H%1$d\n%2$s%2$s#endif",
                                    "#if !defined(H%1$d)\n#define H%1$d\n%2$s%2$s#endif")
                            .get(i / 20)
                            .formatted(i, next));
        }
        assertThat(recipe.unit(false).text()).hasSizeLessThan(20_000).contains("\"h59\"");
    }

    @Test
    void aPathAboveTheSourceIsNotAHeaderBesideIt() {
        assertThat(Recipe.of(new Text("main.cl", "", "#include \"../../h\""), false)
                        .withHeader("h", "int marker;")
                        .unit(false)
                        .text())
                .doesNotContain("marker");
    }

    @Test
    void anIncludeInASkippedBranchDoesNotHideALaterOne() {
        String text = Recipe.of(
                        new Text("main.cl", "", "#ifdef A\n#include \"h\"\n#endif\n#include \"h\"\n// #include \"h\""),
                        false)
                .withHeader("h", "#pragma once\nint marker;")
                .unit(false)
                .text();
        assertThat(Pattern.compile("marker").matcher(text).results()).hasSize(2);
    }

    @Test
    void aGuardThatIsAlreadyDefinedHidesNoOtherHeader() {
        String text = Recipe.of(new Text("main.cl", "", "#include \"a\"\n#include \"b\""), false)
                .withHeader("a", "#ifndef A\n#define A\n#include \"b\"\n#endif")
                .withHeader("b", "#pragma once\nint marker;")
                .withMacro("A", 1)
                .unit(false)
                .text();
        assertThat(Pattern.compile("marker").matcher(text).results()).hasSize(2);
    }

    @Test
    void anExplosionOfIncludesIsRefused() {
        Recipe recipe = Recipe.of(new Text("main.cl", "", "#include \"h0\""), false);
        for (int i = 0; i < 40; i++) {
            recipe = recipe.withHeader("h" + i, " ".repeat(1000) + ("#include \"h" + (i + 1) + "\"\n").repeat(2));
        }
        Recipe explosive = recipe;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> explosive.unit(false))
                .withMessageContaining("64 MiB");
    }

    @Test
    void longAndCharKeepOpenClsMeaningOnEveryHost() {
        assertThat(Portable.translate("unsigned long a = 1UL; char b; unsigned char c;", true, true))
                .contains("unsigned long long a = 1ULL; signed char b; unsigned char c;");
    }
}
