package dev.gatun.compile;

import dev.gatun.driver.CType;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Signatures as bytes. Exported OpenCL binaries hold these, so users store them: later releases must read this form. */
public final class SignatureFormat {
    private SignatureFormat() {}

    public static byte[] write(List<Signature> signatures) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(signatures.size());
            for (Signature signature : signatures) {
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
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The bytes have passed a checksum. */
    public static List<Signature> read(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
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
            return signatures;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
