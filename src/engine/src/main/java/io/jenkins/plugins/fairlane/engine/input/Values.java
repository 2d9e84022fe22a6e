package io.jenkins.plugins.fairlane.engine.input;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parsed values of some keys of one {@link Table}. */
public record Values(Map<String, Object> byName) {
    public Values {
        byName = Map.copyOf(byName);
    }

    /** Null if it is not set. */
    @SuppressWarnings("unchecked") // each was put here by the key of its name
    public <T> @Nullable T find(Key<T> key) {
        return (T) byName.get(key.name());
    }

    /** @throws InvalidInputException if it is not set, and has no default */
    public <T> T get(Key<T> key) {
        T value = byName.containsKey(key.name()) ? find(key) : key.fallback();
        if (value == null) {
            throw key.missing();
        }
        return value;
    }

    public <T> T get(Key<T> key, T fallback) {
        T value = find(key);
        return value == null ? fallback : value;
    }

    /** @param value null to leave it unset */
    public <T> Values with(Key<T> key, @Nullable T value) {
        Map<String, Object> changed = new HashMap<>(byName);
        changed.compute(key.name(), (name, former) -> value);
        return new Values(changed);
    }

    /** These values, and the outer ones of all other keys. */
    public Values orElse(Values outer) {
        Map<String, Object> all = new HashMap<>(outer.byName);
        all.putAll(byName);
        return new Values(all);
    }

    /** Those whose keys that table has too. */
    public Values only(Table table) {
        Map<String, Object> kept = new HashMap<>(byName);
        kept.keySet().removeIf(name -> table.key(name).isEmpty());
        return new Values(kept);
    }
}
