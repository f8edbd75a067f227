package dev.gatun.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.driver.CType;
import dev.gatun.driver.Compiled;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A cache entry's bytes. A change here needs a new {@code CompileCache.SUBFOLDER}. */
final class CompiledFormat {
    private CompiledFormat() {}

    static void write(Compiled compiled, DataOutputStream out) throws IOException {
        writeBytes(compiled.binary(), out);
        writeBytes(compiled.log().getBytes(UTF_8), out);
        out.writeBoolean(compiled.hasGlobals());
        out.writeInt(compiled.signatures().size());
        for (Signature signature : compiled.signatures()) {
            out.writeUTF(signature.name());
            out.writeUTF(signature.symbol());
            out.writeInt(signature.slots().size());
            for (Slot slot : signature.slots()) {
                out.writeUTF(slot.name());
                out.writeUTF(slot.typeName());
                out.writeUTF(slot.passing().name());
                out.writeLong(slot.type().encode());
                out.writeBoolean(slot.readOnly());
            }
            out.writeUTF(signature.shared().name());
        }
    }

    static Compiled read(DataInputStream in) throws IOException {
        byte[] binary = in.readNBytes(in.readInt());
        String log = new String(in.readNBytes(in.readInt()), UTF_8);
        boolean hasGlobals = in.readBoolean();
        List<Signature> signatures = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            String symbol = in.readUTF();
            Slot[] slots = new Slot[in.readInt()];
            for (int i = 0; i < slots.length; i++) {
                slots[i] = new Slot(
                        in.readUTF(),
                        in.readUTF(),
                        Slot.Passing.valueOf(in.readUTF()),
                        CType.decode(in.readLong()),
                        in.readBoolean());
            }
            signatures.add(new Signature(name, symbol, List.of(slots), Signature.Shared.valueOf(in.readUTF())));
        }
        return new Compiled(binary, log, signatures, hasGlobals);
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
