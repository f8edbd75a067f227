package dev.gatun.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.driver.Compiled;
import dev.gatun.driver.Unit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;

/**
 * Compiled programs on disk, one file each, named by a hash of all that went into them. An entry appears by an atomic
 * rename and ends in a checksum, so there is nothing to lock, and any failure here only costs a compile.
 */
public record CompileCache(Path folder, long limit) {
    /** Holds the layout's number, so that releases which share a cache never read each other's entries. */
    private static final String SUBFOLDER = "programs-2";

    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    public static CompileCache ofUser() {
        Path base = variable("GATUN_CACHE_DIR")
                .orElseGet(() -> variable("XDG_CACHE_HOME")
                        .or(() -> variable("LOCALAPPDATA"))
                        .orElse(Path.of(System.getProperty("user.home"), ".cache"))
                        .resolve("gatun"));
        return new CompileCache(base.resolve(SUBFOLDER), 256 << 20);
    }

    public static String key(String compiler, List<Unit> units) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            List<String> parts = new ArrayList<>(List.of(compiler));
            for (Unit unit : units) {
                parts.addAll(List.of(
                        unit.name(),
                        unit.text(),
                        String.join("\n", unit.options()),
                        String.join("\n", unit.instantiations()),
                        unit.debug() ? "debug" : "release"));
            }
            digest.update(String.join("\0", parts).getBytes(UTF_8));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("every JDK has SHA-256", e);
        }
    }

    public Optional<Compiled> get(String key) {
        try {
            if (!isPrivate()) {
                return Optional.empty();
            }
            Path file = folder.resolve(key);
            byte[] bytes = Files.readAllBytes(file);
            int size = bytes.length - Integer.BYTES;
            if (size < 0 || ByteBuffer.wrap(bytes).getInt(size) != checksum(key, bytes, size)) {
                return Optional.empty();
            }
            file.toFile().setLastModified(System.currentTimeMillis());
            return Optional.of(CompiledFormat.read(new DataInputStream(new ByteArrayInputStream(bytes))));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public void put(String key, Compiled compiled) {
        File draft = folder.resolve(
                        key + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()))
                .toFile();
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder.resolveSibling("."));
                if (isPosix()) {
                    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(PRIVATE));
                } else {
                    Files.createDirectories(folder);
                }
            }
            if (isPrivate()) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                DataOutputStream out = new DataOutputStream(bytes);
                CompiledFormat.write(compiled, out);
                out.writeInt(checksum(key, bytes.toByteArray(), bytes.size()));
                Files.write(draft.toPath(), bytes.toByteArray());
                Files.move(draft.toPath(), folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
                prune();
            }
        } catch (IOException e) {
            draft.delete();
        }
    }

    /** Drops the entries used longest ago. Drafts that a killed process left go the same way. */
    private void prune() {
        record Stored(File file, long used, long size) {}
        File[] files = Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]);
        long kept = 0;
        for (Stored stored : Arrays.stream(files)
                .map(file -> new Stored(file, file.lastModified(), file.length()))
                .sorted(Comparator.comparingLong(Stored::used).reversed())
                .toList()) {
            kept += stored.size;
            if (kept > limit) {
                stored.file.delete();
            }
        }
    }

    /** Whoever can write here can run code on this user's device. A user with no account entry is named "?". */
    private boolean isPrivate() throws IOException {
        String user = System.getProperty("user.name");
        return !isPosix()
                || (PRIVATE.containsAll(Files.getPosixFilePermissions(folder))
                        && (user.equals("?") || Files.getOwner(folder).getName().equals(user)));
    }

    private boolean isPosix() {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static int checksum(String key, byte[] bytes, int size) {
        CRC32C crc = new CRC32C();
        crc.update(key.getBytes(UTF_8));
        crc.update(bytes, 0, size);
        return (int) crc.getValue();
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }
}
