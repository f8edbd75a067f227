package dev.gatun.struct;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds out whether copying records runs code that the user wrote. Such code must stay on the caller's thread: it may
 * need a lock that the caller holds, or not be safe for threads at all. Reflection cannot tell a written constructor or
 * accessor from the compiler's, and Java 22 has no final API for class files, so this reads the methods itself.
 */
final class UserCode {
    private static final int GETFIELD = 0xb4;

    private UserCode() {}

    /** Also true for a class whose file cannot be found. */
    static boolean isIn(Layout layout) {
        return switch (layout) {
            case Layout.Value _, Layout.Lanes _ -> false;
            case Layout.Repeated array -> isIn(array.element());
            case Layout.Union union -> union.variants().stream().anyMatch(UserCode::isIn);
            case Layout.Struct struct ->
                !isPlain(struct.java()) || struct.members().stream().anyMatch(member -> isIn(member.layout()));
        };
    }

    /** Other threads would wait for the class that this one is initializing, if the records need it. */
    static boolean isInitializingAClass() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }

    /** Whether each accessor only reads a field, and the constructor has room only to set them. */
    private static boolean isPlain(Class<?> record) {
        Map<String, byte[]> code = methods(record);
        RecordComponent[] components = record.getRecordComponents();
        int room = 5; // super(), and return
        int slot = 1;
        for (RecordComponent component : components) {
            byte[] accessor =
                    code.get(component.getName() + "()" + component.getType().descriptorString());
            if (accessor == null || accessor.length != 5 || Byte.toUnsignedInt(accessor[1]) != GETFIELD) {
                return false;
            }
            room += slot < 4 ? 5 : 6; // load this, load the parameter, put the field
            slot += component.getType() == long.class || component.getType() == double.class ? 2 : 1;
        }
        MethodType canonical = MethodType.methodType(
                void.class, Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        byte[] constructor = code.get("<init>" + canonical.descriptorString());
        return constructor != null && constructor.length == room;
    }

    /** Each method's code, by name and descriptor. */
    private static Map<String, byte[]> methods(Class<?> type) {
        Map<String, byte[]> code = new HashMap<>();
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (file == null) {
                return Map.of();
            }
            DataInputStream in = new DataInputStream(file);
            String[] texts = constants(in);
            in.skipNBytes(6);
            in.skipNBytes(2L * in.readUnsignedShort());
            for (int table = 0; table < 2; table++) { // Fields, and then methods.
                for (int members = in.readUnsignedShort(); members > 0; members--) {
                    in.skipNBytes(2);
                    String member = texts[in.readUnsignedShort()] + texts[in.readUnsignedShort()];
                    for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                        boolean isCode = texts[in.readUnsignedShort()].equals("Code");
                        byte[] value = in.readNBytes(in.readInt());
                        if (isCode) {
                            code.put(
                                    member,
                                    Arrays.copyOfRange(
                                            value, 8, 8 + ByteBuffer.wrap(value).getInt(4)));
                        }
                    }
                }
            }
            return code;
        } catch (IOException e) {
            return Map.of();
        }
    }

    /** Reads to the end of the constant pool, and keeps its texts. */
    private static String[] constants(DataInputStream in) throws IOException {
        in.skipNBytes(8);
        String[] texts = new String[in.readUnsignedShort()];
        for (int i = 1; i < texts.length; ) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case 1 -> texts[i] = in.readUTF();
                case 5, 6 -> in.skipNBytes(8);
                case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                default -> in.skipNBytes(4);
            }
            i += tag == 5 || tag == 6 ? 2 : 1;
        }
        return texts;
    }
}
