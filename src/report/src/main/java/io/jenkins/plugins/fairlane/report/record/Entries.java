package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** For writing the maps that {@code ScenarioReader} reads. */
final class Entries {
    private Entries() {}

    static void putUnlessEmpty(Map<String, Object> entry, String key, @Nullable Object value) {
        if (value != null
                && !"".equals(value)
                && !List.of().equals(value)
                && !Map.of().equals(value)) {
            entry.put(key, value);
        }
    }

    /** Any other resource than a declared one limits nothing any longer, and is left out. */
    static Map<String, Long> resources(@Nullable Object recorded, DeclaredResources declared) {
        Map<String, Long> amounts = new TreeMap<>(Objects.requireNonNullElse(Amounts.KEY.parse(recorded), Amounts.NONE)
                .byName());
        amounts.keySet().removeIf(name -> !declared.declares(name));
        return amounts;
    }

    static double millis(double seconds) {
        return Math.max(0, Math.round(seconds * 1000)) / 1000.0;
    }
}
