package dev.gatun.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.driver.Compiled;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** A cache entry's bytes. A change here needs a new {@code CompileCache.SUBFOLDER}. */
final class CompiledFormat {
    private CompiledFormat() {}

    static void write(Compiled compiled, DataOutputStream out) throws IOException {
        writeBytes(compiled.binary(), out);
        writeBytes(compiled.log().getBytes(UTF_8), out);
        out.writeBoolean(compiled.hasGlobals());
        writeBytes(SignatureFormat.write(compiled.signatures()), out);
    }

    static Compiled read(DataInputStream in) throws IOException {
        byte[] binary = in.readNBytes(in.readInt());
        String log = new String(in.readNBytes(in.readInt()), UTF_8);
        boolean hasGlobals = in.readBoolean();
        return new Compiled(binary, log, SignatureFormat.read(in.readNBytes(in.readInt())), hasGlobals);
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
