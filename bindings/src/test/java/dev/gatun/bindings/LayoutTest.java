package dev.gatun.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the generated classes against what a C compiler sees in the same headers. */
class LayoutTest {
    private static final Path HEADERS = Path.of(System.getProperty("gatun.root", ".."), "native-headers");

    @ParameterizedTest
    @CsvSource({"opencl,CL,1400", "cuda,CU,1500", "nvrtc,NVRTC,15", "nvjitlink,NVJITLINK,25"})
    void sizesOffsetsAndConstantsMatchC(String api, String header, int atLeast, @TempDir Path work) throws Exception {
        String includePath = System.getenv("GATUN_VENDOR_HEADERS");
        assumeTrue(includePath != null, "needs the vendor headers, which scripts/test installs");
        Map<String, Long> facts = facts(api, header);
        assertThat(facts).hasSizeGreaterThan(atLeast);

        StringBuilder c = new StringBuilder("#include <stddef.h>\n#include <stdio.h>\n");
        c.append("#include \"gatun-%s.h\"\nint main(void) {\n".formatted(api));
        facts.keySet().forEach(fact -> c.append("printf(\"%lld\\n\", (long long) (" + fact + "));\n"));
        Files.writeString(work.resolve("facts.c"), c + "}\n");
        ProcessBuilder cc = new ProcessBuilder("cc", "-w", "-I" + HEADERS.toAbsolutePath(), "facts.c", "-o", "facts");
        cc.environment().put("CPATH", includePath);
        run(cc.directory(work.toFile()));

        List<String> seen = run(new ProcessBuilder(work.resolve("facts").toString()));
        assertThat(seen).hasSameSizeAs(facts.keySet());
        List<String> mismatches = new ArrayList<>();
        int line = 0;
        for (Map.Entry<String, Long> fact : facts.entrySet()) {
            if (Long.parseLong(seen.get(line++)) != fact.getValue()) {
                mismatches.add(fact + " in Java, " + seen.get(line - 1) + " in C");
            }
        }
        assertThat(mismatches).isEmpty();
    }

    /** C expressions, and the value that the bindings give each. */
    private static Map<String, Long> facts(String api, String header) throws Exception {
        String inPackage = "dev.gatun.bindings." + api + ".";
        Class<?> constants = Class.forName(inPackage + header);
        Map<String, Long> facts = new LinkedHashMap<>();
        for (String line : Files.readAllLines(HEADERS.resolve("symbols/" + api + ".txt"))) {
            String kind = line.substring("--include-".length(), line.indexOf(' '));
            String name = line.substring(line.indexOf(' ') + 1);
            try {
                switch (kind) {
                    case "constant" -> {
                        Method constant = constants.getMethod(name);
                        constant.setAccessible(true); // jextract spreads a header over classes that are not public.
                        switch (constant.invoke(null)) {
                            case Integer value -> facts.put("(int) " + name, (long) value);
                            case Long value -> facts.put(name, value);
                            case MemorySegment value when value.address() < 16 -> facts.put(name, value.address());
                            default -> {} // floating point or text
                        }
                    }
                    case "struct", "union" -> addLayout(facts, kind + " " + name, Class.forName(inPackage + name));
                    case "typedef" -> addTypedef(facts, name, constants, inPackage);
                    default -> constants.getMethod(name + "$descriptor");
                }
            } catch (ClassNotFoundException opaque) {
                // A handle's struct is declared and never defined.
            }
        }
        return facts;
    }

    private static void addTypedef(Map<String, Long> facts, String name, Class<?> constants, String inPackage)
            throws ReflectiveOperationException {
        try {
            Field scalar = constants.getField(name);
            scalar.setAccessible(true);
            facts.put("sizeof(" + name + ")", ((MemoryLayout) scalar.get(null)).byteSize());
        } catch (NoSuchFieldException notScalar) {
            Class<?> type = Class.forName(inPackage + name);
            if (List.of(type.getMethods()).stream()
                    .anyMatch(method -> method.getName().equals("layout"))) {
                addLayout(facts, name, type);
            }
        }
    }

    private static void addLayout(Map<String, Long> facts, String type, Class<?> bound)
            throws ReflectiveOperationException {
        GroupLayout layout = (GroupLayout) bound.getMethod("layout").invoke(null);
        facts.put("sizeof(" + type + ")", layout.byteSize());
        addMembers(facts, type, "", layout, 0);
    }

    private static void addMembers(Map<String, Long> facts, String type, String path, GroupLayout group, long base) {
        for (MemoryLayout member : group.memberLayouts()) {
            member.name().ifPresent(name -> {
                long offset = base + group.byteOffset(PathElement.groupElement(name));
                boolean anonymous = name.startsWith("$anon");
                if (!anonymous) {
                    facts.put("offsetof(" + type + ", " + path + name + ")", offset);
                }
                if (member instanceof GroupLayout inner) {
                    addMembers(facts, type, anonymous ? path : path + name + ".", inner, offset);
                }
            });
        }
    }

    private static List<String> run(ProcessBuilder command) throws Exception {
        Process process = command.redirectErrorStream(true).start();
        List<String> output = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as("%s", output).isZero();
        return output;
    }
}
