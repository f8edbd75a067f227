package dev.gatun.info;

import dev.gatun.Backend;
import dev.gatun.Info;
import dev.gatun.Queryable;
import dev.gatun.access.Internals;
import dev.gatun.driver.Unit;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes and lists the keys that one driver call answers. */
public final class Table<O extends Queryable<O>> {
    /** Asks the driver. */
    public interface Query<O> {
        ByteBuffer ask(O owner, int code);
    }

    private final Backend backend;
    private final BiPredicate<O, String> has;
    private final List<Info<O, ?>> keys = new ArrayList<>();
    private Query<O> query;
    private String group = "General";

    /** {@code has} says whether an owner's driver has a version or an extension. */
    public Table(Backend backend, BiPredicate<O, String> has, Query<O> query) {
        this.backend = backend;
        this.has = has;
        this.query = query;
    }

    /** Starts a heading for the keys that follow. */
    public void group(String heading) {
        group = heading;
    }

    /** Starts a heading whose keys another call answers. */
    public void group(String heading, Query<O> other) {
        group = heading;
        query = other;
    }

    /** A key whose answer is read once. It applies if any one of the needs, versions or extensions, is met. */
    public <T> Info<O, T> fixed(String name, int code, Codec<T> codec, String... needs) {
        return add(new Key<>(name, code, codec, List.of(needs), true, group, query));
    }

    /** A key whose answer can change. */
    public <T> Info<O, T> live(String name, int code, Codec<T> codec, String... needs) {
        return add(new Key<>(name, code, codec, List.of(needs), false, group, query));
    }

    /** A key with a call of its own. */
    public <T> Info<O, T> derived(String name, Codec<T> codec, Function<O, ByteBuffer> ask) {
        return add(new Key<>(name, -1, codec, List.of(), true, group, (owner, code) -> ask.apply(owner)));
    }

    public List<Info<O, ?>> all() {
        return Collections.unmodifiableList(keys);
    }

    private <T> Info<O, T> add(Key<T> key) {
        keys.add(key);
        return key;
    }

    private final class Key<T> extends Info<O, T> {
        private final String name;
        private final int code;
        private final Codec<T> codec;
        private final List<String> needs;
        private final boolean constant;
        private final String heading;
        private final Query<O> source;
        private @Nullable Info<O, Long> number;

        Key(
                String name,
                int code,
                Codec<T> codec,
                List<String> needs,
                boolean constant,
                String heading,
                Query<O> source) {
            this.name = name;
            this.code = code;
            this.codec = codec;
            this.needs = needs;
            this.constant = constant;
            this.heading = heading;
            this.source = source;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public int code() {
            return code;
        }

        @Override
        public Backend backend() {
            return backend;
        }

        @Override
        public String group() {
            return heading;
        }

        @Override
        public Unit unit() {
            return codec.unit();
        }

        @Override
        public Optional<String> requirement() {
            return needs.stream()
                    .map(need -> Character.isDigit(need.charAt(0)) ? backend + " " + need : need)
                    .reduce((one, other) -> one + " or " + other);
        }

        @Override
        public boolean appliesTo(O owner) {
            boolean met = needs.isEmpty();
            if (Owners.backend(owner) != backend) {
                return false;
            }
            for (int i = 0; i < needs.size() && !met; i++) {
                met = has.test(owner, needs.get(i));
            }
            return met;
        }

        @Override
        public String text(O owner) {
            if (!appliesTo(owner)) {
                return String.valueOf(owner.get(this)); // throws, and says what is needed
            }
            return codec.text().apply(Internals.get().query(owner, () -> source.ask(owner, code)));
        }

        @Override
        public synchronized Info<O, Long> asNumber() {
            if (number == null) {
                number = new Key<>(name, code, Codec.LONG, needs, constant, heading, source);
            }
            return number;
        }

        @Override
        protected T read(O owner) {
            return codec.value().apply(source.ask(owner, code), owner);
        }

        @Override
        protected boolean isConstant() {
            return constant;
        }
    }
}
