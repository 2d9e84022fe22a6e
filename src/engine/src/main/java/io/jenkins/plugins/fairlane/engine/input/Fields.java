package io.jenkins.plugins.fairlane.engine.input;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One mapping of a parsed document. Keys match in any letter case, and a key that nobody asks for is refused. */
public final class Fields {
    private final Map<String, Map.Entry<?, ?>> unread = new LinkedHashMap<>();
    private final List<String> known = new ArrayList<>();
    private @Nullable String missing;
    /** What has been read so far; null unless {@link #tidy} asks for it. */
    private @Nullable Tidied tidied;

    private Fields(Map<?, ?> mapping) {
        for (Map.Entry<?, ?> entry : mapping.entrySet()) {
            String name = String.valueOf(entry.getKey());
            if (unread.put(fold(name), entry) != null) {
                throw new InvalidInputException("the key " + Key.quote(name) + " is given twice");
            }
        }
    }

    /** Runs a reader over a mapping; null stands for an empty one. */
    public static <T> T read(@Nullable Object node, Function<Fields, T> reader) {
        if (node != null && !(node instanceof Map<?, ?>)) {
            throw new InvalidInputException("expected keys with values, but found "
                    + (node instanceof Collection<?> ? "a list" : Key.quote(node.toString())));
        }
        Fields fields = new Fields(node == null ? Map.of() : (Map<?, ?>) node);
        T result = reader.apply(fields);
        fields.refuseLeftovers();
        return result;
    }

    /**
     * What a reader takes from a mapping, in its order and under the keys' usual spelling. Each value is a
     * {@link Key#literal} after {@code format}, or a list of such mappings. Blank values and empty lists are left out.
     */
    public static Map<String, Object> tidy(
            @Nullable Object node, Function<Fields, ?> reader, UnaryOperator<Object> format) {
        Map<String, Object> values = new LinkedHashMap<>();
        read(node, fields -> {
            fields.tidied = new Tidied(values, format);
            return reader.apply(fields);
        });
        return Collections.unmodifiableMap(values);
    }

    /** Reads one entry of a list. A fault names the entry by its {@code titleKey}, else by its position from 1. */
    public static <T> T readEntry(
            @Nullable Object node, String kind, String titleKey, int position, Function<Fields, T> reader) {
        try {
            return read(node, reader);
        } catch (InvalidInputException fault) {
            throw fault.in(kind + " " + titleOf(node, titleKey).map(Key::quote).orElse("number " + position));
        }
    }

    public <T> @Nullable T optional(Key<T> key) {
        Object node = node(key.name());
        Object literal = tidied == null ? null : key.literal(node);
        if (literal != null) {
            tidied.values().put(key.name(), tidied.format().apply(literal));
        }
        return key.parse(node);
    }

    public <T> T get(Key<T> key, T fallback) {
        T value = optional(key);
        return value == null ? fallback : value;
    }

    /**
     * A value that must be given. If it is not, the reader goes on with the placeholder and the mapping is refused
     * afterwards, so that a misspelt key is reported as such and not as a missing one.
     */
    public <T> T required(Key<T> key, T placeholder) {
        T value = optional(key);
        if (value == null) {
            lacks(key);
        }
        return value == null ? placeholder : value;
    }

    /** Has the mapping refused once it is read, for want of this key. */
    public void lacks(Key<?> key) {
        missing = Objects.requireNonNullElse(missing, key.name() + " is missing; it must be " + key.accepts());
    }

    /** Whether a key that has yet to be read is there, if only with a blank value. */
    public boolean has(Key<?> key) {
        return unread.containsKey(fold(key.name()));
    }

    /** Lets a key's text also be written as a list, whose items are joined with the separator. */
    public Fields acceptingList(Key<?> key, String separator) {
        unread.computeIfPresent(fold(key.name()), (name, entry) -> {
            if (!(entry.getValue() instanceof Collection<?> items)) {
                return entry;
            }
            Key<String> item = Keys.text(key.name());
            return Map.entry(
                    key.name(),
                    items.stream().map(item::parse).filter(Objects::nonNull).collect(Collectors.joining(separator)));
        });
        return this;
    }

    /** Lets a key's text also be written as a mapping or a list, which becomes "name: value, name: value". */
    public Fields acceptingMapping(Key<?> key) {
        if (!unread.isEmpty()) {
            unread.computeIfPresent(
                    fold(key.name()), (name, entry) -> Map.entry(key.name(), asPairs(entry.getValue())));
        }
        return this;
    }

    /** The entries of a list of mappings. Empty entries are skipped. */
    public <T> List<T> entries(String name, String kind, String titleKey, Function<Fields, T> reader) {
        List<T> entries = new ArrayList<>();
        int position = 0;
        Collection<?> items = list(name);
        for (Object item : items) {
            position++;
            if (item != null) {
                entries.add(readEntry(item, kind, titleKey, position, reader));
            }
        }
        if (tidied != null && !entries.isEmpty()) {
            UnaryOperator<Object> format = tidied.format();
            Stream<?> given = items.stream().filter(Objects::nonNull);
            tidied.values()
                    .put(name, given.map(item -> tidy(item, reader, format)).toList());
        }
        return List.copyOf(entries);
    }

    public Collection<?> list(String name) {
        Object node = node(name);
        if (node == null || "".equals(node)) {
            return List.of();
        }
        if (node instanceof Collection<?> items) {
            return items;
        }
        throw new InvalidInputException(name + " must be a list");
    }

    /** The raw value under a key. */
    public @Nullable Object node(String name) {
        known.add(name);
        Map.Entry<?, ?> entry = unread.isEmpty() ? null : unread.remove(fold(name));
        return entry == null ? null : entry.getValue();
    }

    /** A name without its letter case and separators, so that max_load and maxLoad are one key. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            char letter = name.charAt(i);
            if (letter != '_' && letter != '-' && letter != ' ') {
                folded.append(Character.toLowerCase(letter));
            }
        }
        return folded.toString();
    }

    /** A name with a blank value is left out, as a blank value is everywhere. */
    private static String asPairs(@Nullable Object node) {
        Stream<String> pairs;
        if (node instanceof Map<?, ?> mapping) {
            pairs = mapping.entrySet().stream()
                    .filter(pair -> !Objects.toString(pair.getValue(), "").isBlank())
                    .map(pair -> pair.getKey() + ": " + pair.getValue());
        } else if (node instanceof Collection<?> items) {
            pairs = items.stream().map(Fields::asPairs);
        } else {
            return Objects.toString(node, "");
        }
        return pairs.collect(Collectors.joining(", "));
    }

    private void refuseLeftovers() {
        if (!unread.isEmpty()) {
            String name = String.valueOf(unread.values().iterator().next().getKey());
            throw new InvalidInputException(
                    "unknown key " + Key.quote(name) + "; the keys are " + String.join(", ", known));
        }
        if (missing != null) {
            throw new InvalidInputException(missing);
        }
    }

    private static Optional<String> titleOf(@Nullable Object node, String titleKey) {
        if (!(node instanceof Map<?, ?> mapping)) {
            return Optional.empty();
        }
        return mapping.entrySet().stream()
                .filter(entry ->
                        fold(String.valueOf(entry.getKey())).equals(fold(titleKey)) && entry.getValue() != null)
                .map(entry -> entry.getValue().toString())
                .filter(title -> !title.isBlank())
                .findFirst();
    }

    private record Tidied(Map<String, Object> values, UnaryOperator<Object> format) {}
}
