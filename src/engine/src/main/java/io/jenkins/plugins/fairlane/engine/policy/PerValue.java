package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rule's maxBuilds, where it counts for each value of some parameters. It holds beside one for the whole job. */
public record PerValue(int maxBuilds, Set<String> parameters) {
    private static final String ALL = "*";

    static @Nullable PerValue of(Values rule) {
        Set<String> parameters = rule.find(PolicyKeys.MAX_BUILDS_PER);
        if (parameters != null && rule.find(Options.MAX_BUILDS) == null) {
            throw PolicyKeys.MAX_BUILDS_PER.refusal(" needs ", Options.MAX_BUILDS, " in the same rule");
        }
        return parameters == null ? null : new PerValue(rule.get(Options.MAX_BUILDS), parameters);
    }

    public boolean names(String parameter) {
        return parameters.contains(ALL) || parameters.contains(parameter);
    }

    /** Null if there is no limit, or nobody knows the build's values. */
    @Nullable
    Quota quotaOf(String job, BuildFacts build) {
        Map<String, String> values = build.values();
        if (values == null || maxBuilds >= Keys.LARGEST_COUNT) {
            return null;
        }
        Map<String, String> named = new HashMap<>(values);
        named.keySet().removeIf(name -> !names(name));
        return new Quota(this, job, Map.copyOf(named));
    }

    /** Equal for the builds that count together. */
    public record Quota(PerValue limit, String job, Map<String, String> values) {}
}
