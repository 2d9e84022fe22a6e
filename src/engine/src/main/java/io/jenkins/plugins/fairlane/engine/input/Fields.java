package io.jenkins.plugins.fairlane.engine.input;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One mapping of a parsed document. Keys match in any letter case, and a key that nobody asks for is refused. */
public final class Fields {
    private final Map<String, Map.Entry<?, ?>> unread = new LinkedHashMap<>();
    private final List<String> known = new ArrayList<>();
    private @Nullable Key<?> missing;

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

    /** Reads one entry of a list. A fault names the entry by its {@code titleKey}, else by its position from 1. */
    public static <T> T readEntry(
            @Nullable Object node, String kind, Key<?> titleKey, int position, Function<Fields, T> reader) {
        return readEntry(node, List.of(), kind, titleKey, position, reader);
    }

    /** A name is an entry's own, but many rules have the same jobs. Such a one is called by its position. */
    private static <T> T readEntry(
            @Nullable Object node,
            Collection<?> all,
            String kind,
            Key<?> titleKey,
            int position,
            Function<Fields, T> reader) {
        try {
            return read(node, reader);
        } catch (InvalidInputException fault) {
            Optional<String> title = titleOf(node, titleKey);
            boolean shared = titleKey.kind() == Key.Kind.LIST
                    && all.stream()
                                    .filter(item -> title.equals(titleOf(item, titleKey)))
                                    .count()
                            > 1;
            throw fault.in(
                    kind + " " + (shared || title.isEmpty() ? "number " + position : Key.quote(title.get())),
                    new InvalidInputException.Entry(kind, position));
        }
    }

    /** Reads a list of mappings. Empty entries are skipped. */
    static <T> List<T> entries(Collection<?> items, String kind, Key<?> titleKey, Function<Fields, T> reader) {
        List<T> entries = new ArrayList<>();
        int position = 0;
        for (Object item : items) {
            position++;
            if (item != null) {
                entries.add(readEntry(item, items, kind, titleKey, position, reader));
            }
        }
        return List.copyOf(entries);
    }

    /** The same for the list that this mapping has of that kind, such as its agents. */
    public <T> List<T> entries(String kind, Key<?> titleKey, Function<Fields, T> reader) {
        return entries(list(kind + "s"), kind, titleKey, reader);
    }

    public <T> @Nullable T optional(Key<T> key) {
        return key.parse(node(key.name()));
    }

    public <T> T get(Key<T> key, T fallback) {
        return key.parseOr(node(key.name()), fallback);
    }

    /**
     * A value that must be given. If it is not, the reader goes on with the placeholder and the mapping is refused
     * afterwards, so that a misspelt key is reported as such and not as a missing one.
     */
    public <T> T required(Key<T> key, T placeholder) {
        T value = optional(key);
        if (value == null && missing == null) {
            missing = key;
        }
        return value == null ? placeholder : value;
    }

    /** Whether a key that has yet to be read is there, if only with a blank value. */
    public boolean has(Key<?> key) {
        return unread.containsKey(fold(key.name()));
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

    void refuseLeftovers() {
        if (!unread.isEmpty()) {
            String name = String.valueOf(unread.values().iterator().next().getKey());
            throw new InvalidInputException(
                    "unknown key " + Key.quote(name) + "; the keys are " + String.join(", ", known));
        }
        if (missing != null) {
            throw missing.missing();
        }
    }

    private static Optional<String> titleOf(@Nullable Object node, Key<?> titleKey) {
        return (node instanceof Map<?, ?> mapping ? mapping : Map.of())
                .entrySet().stream()
                        .filter(entry -> fold(String.valueOf(entry.getKey())).equals(fold(titleKey.name())))
                        .map(entry -> Objects.toString(entry.getValue(), ""))
                        .filter(title -> !title.isBlank())
                        .findFirst();
    }
}
