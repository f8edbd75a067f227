package dev.gatun.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.driver.CType;
import dev.gatun.driver.Compiled;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class CompileCacheTest {
    private static final Compiled PROGRAM = new Compiled(
            new byte[1000],
            "a warning",
            List.of(new Signature(
                    "k",
                    "_Z1k",
                    List.of(new Slot("x", "float4", Slot.Passing.GLOBAL, new CType(Scalar.FLOAT, 4, 16, 16), true)),
                    Signature.Shared.REQUIRED)),
            true);

    @TempDir
    Path base;

    private CompileCache cache(long limit) {
        return new CompileCache(base.resolve("new/programs"), limit);
    }

    @Test
    void keepsSignaturesAndLogPrivately() throws IOException {
        cache(1 << 20).put("a", PROGRAM);
        assertThat(cache(1 << 20).get("a").orElseThrow())
                .usingRecursiveComparison()
                .isEqualTo(PROGRAM);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache(0).folder())))
                .isEqualTo("rwx------");
        Files.setPosixFilePermissions(cache(0).folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(cache(1 << 20).get("a")).isEmpty();
    }

    @Test
    void everyInputChangesTheKey() {
        Recipe recipe = Recipe.of(new Text("a.cu", "", "#include \"h\""), true).withHeader("h", "1");
        assertThat(List.of(
                        CompileCache.key("nvrtc", List.of(recipe.unit(true))),
                        CompileCache.key("newer", List.of(recipe.unit(true))),
                        CompileCache.key(
                                "nvrtc", List.of(recipe.withHeader("h", "2").unit(true))),
                        CompileCache.key(
                                "nvrtc", List.of(recipe.withMacro("A", 1).unit(true))),
                        CompileCache.key(
                                "nvrtc",
                                List.of(recipe.withOptions(List.of("-G")).unit(true)))))
                .doesNotHaveDuplicates();
        assertThat(recipe.withHeader("h", "#include COMPUTED").unit(true).selfContained())
                .isFalse();
    }

    @Test
    void aDamagedEntryIsAMiss() throws IOException {
        CompileCache cache = cache(1 << 20);
        cache.put("a", PROGRAM);
        Path file = cache.folder().resolve("a");
        byte[] whole = Files.readAllBytes(file);
        Files.write(cache.folder().resolve("b"), whole);
        assertThat(cache.get("b")).isEmpty();
        for (int length : new int[] {0, 3, 500, whole.length - 1}) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThat(cache.get("a")).isEmpty();
        }
        whole[100] ^= 1;
        Files.write(file, whole);
        assertThat(cache.get("a")).isEmpty();
    }

    @Test
    void anUnwritableFolderOnlyMisses() throws IOException {
        Files.writeString(base.resolve("new"), "a file in the way");
        cache(1 << 20).put("a", PROGRAM);
        assertThat(cache(1 << 20).get("a")).isEmpty();
    }

    static final class Writer {
        public static void main(String[] arguments) {
            new CompileCache(Path.of(arguments[0]), 1 << 20).put("a", PROGRAM);
        }
    }

    /** A limit on a file's size fails the write halfway, as a full disk does. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullFolderOnlyMissesAndKeepsNoDraft() throws Exception {
        for (String blocks : List.of("1", "100")) {
            Path folder = base.resolve(blocks);
            Process writer = new ProcessBuilder(
                            "sh",
                            "-c",
                            "ulimit -f $0; exec \"$@\"",
                            blocks,
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:-UsePerfData",
                            "-cp",
                            System.getProperty("java.class.path") + ":" + System.getProperty("jdk.module.path", ""),
                            Writer.class.getName(),
                            folder.toString())
                    .start();
            assertThat(writer.waitFor()).isZero();
            assertThat(folder.toFile().list()).hasSize(blocks.equals("1") ? 0 : 1);
        }
    }

    @Test
    void dropsWhatWasUsedLongestAgo() throws IOException {
        CompileCache cache = cache(2500);
        for (String key : List.of("used", "unused")) {
            cache.put(key, PROGRAM);
            Files.setLastModifiedTime(cache.folder().resolve(key), FileTime.fromMillis(key.length() * 1000L));
        }
        assertThat(cache.get("used")).isPresent();
        cache.put("new", PROGRAM);
        assertThat(cache.folder().toFile().list()).containsExactlyInAnyOrder("used", "new");
    }

    @Test
    void aReaderNeverSeesHalfAnEntry() {
        CompileCache cache = cache(1 << 20);
        cache.put("a", PROGRAM);
        assertThat(IntStream.range(0, 400).parallel().filter(i -> {
                    cache.put("a", PROGRAM);
                    return cache.get("a").isEmpty();
                }))
                .isEmpty();
    }
}
