package io.jenkins.plugins.fairlane.engine.input;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one kind of mapping, in the order in which they are read, stored, listed in messages and shown in forms.
 *
 * @param kind what messages call one such mapping, such as pool; its first key says which one
 * @param lists the kinds of entry of which it holds a list each
 */
public record Table(String kind, List<Key<?>> keys, List<Table> lists) {
    public static final int MOST_ENTRIES = 2_000;

    public Table(String kind, Key<?>... keys) {
        this(kind, List.of(keys), List.of());
    }

    /** The key under which a list of such mappings stands. */
    public String plural() {
        return kind + "s";
    }

    public Optional<Key<?>> key(String name) {
        return keys.stream().filter(key -> key.name().equals(name)).findFirst();
    }

    public Values defaults() {
        return new Values(each(Key::fallback));
    }

    /** Takes its keys from a mapping that may have others too. Its lists are left for {@link #entries} to read. */
    public Values read(Fields fields) {
        Map<String, Object> values = each(fields::optional);
        lists.forEach(list -> values.put(list.plural(), fields.list(list.plural())));
        return new Values(values);
    }

    /** Reads the list of such mappings that another one holds. */
    public <T> List<T> entries(Values holder, Function<Values, T> reader) {
        Collection<?> items = (Collection<?>) holder.byName().get(plural());
        if (items.size() > MOST_ENTRIES) {
            throw new InvalidInputException(
                    plural() + " has " + items.size() + " entries; the limit is " + MOST_ENTRIES);
        }
        return Fields.entries(items, kind, keys.get(0), fields -> {
            Values entry = read(fields);
            // A misspelt key is reported as such, and not as a missing one.
            fields.refuseLeftovers();
            return reader.apply(entry);
        });
    }

    /** What a mapping sets, as text in the usual spelling. Blank values and empty lists are left out. Each value is checked only in itself. */
    public Map<String, Object> texts(@Nullable Object node) {
        return Fields.read(node, this::textsOf);
    }

    /** For each key in its order, what the function gives, unless that is null. */
    public <V> Map<String, V> each(Function<Key<?>, @Nullable V> value) {
        Map<String, V> values = new LinkedHashMap<>();
        keys.forEach(key -> values.compute(key.name(), (name, none) -> value.apply(key)));
        return values;
    }

    private Map<String, Object> textsOf(Fields fields) {
        Map<String, Object> texts = each(key -> {
            Object literal = key.literal(fields.node(key.name()));
            return literal == null ? null : Keys.spell(literal);
        });
        for (Table list : lists) {
            List<?> entries = fields.entries(list.kind, list.keys.get(0), list::textsOf);
            if (!entries.isEmpty()) {
                texts.put(list.plural(), entries);
            }
        }
        return Collections.unmodifiableMap(texts);
    }
}
