package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Table;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What holds in place of stored settings that cannot be used. */
public final class FallbackSettings {
    private FallbackSettings() {}

    /**
     * Mode off, since any policy would be a guess. Pools keep their names and members as far as those can be read,
     * because builds that ask for a pool by its name would otherwise wait for ever.
     */
    public static Map<String, Object> inPlaceOf(Map<String, ?> unusable) {
        Map<String, Map<String, Object>> pools = new LinkedHashMap<>();
        if (unusable.get("pools") instanceof Collection<?> entries) {
            for (Object entry : entries) {
                if (entry instanceof Map<?, ?> pool && pools.size() < Table.MOST_ENTRIES) {
                    String name = usable(PolicyKeys.POOL_NAME, pool);
                    String labels = usable(PolicyKeys.LABELS, pool);
                    if (name != null && labels != null) {
                        pools.putIfAbsent(
                                name, Map.of(PolicyKeys.POOL_NAME.name(), name, PolicyKeys.LABELS.name(), labels));
                    }
                }
            }
        }
        return Map.of(PolicyKeys.MODE.name(), Keys.word(Mode.OFF), "pools", List.copyOf(pools.values()));
    }

    private static @Nullable String usable(Key<?> key, Map<?, ?> pool) {
        Object value = pool.get(key.name());
        return key.ifAcceptable(value).isEmpty() ? null : String.valueOf(key.literal(value));
    }
}
