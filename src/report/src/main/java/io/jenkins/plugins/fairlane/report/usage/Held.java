package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run really held, which no later policy changes. The plugin stores it under these names.
 *
 * @param resources their names
 * @param site null if nothing is known of its agent
 */
public record Held(
        int load, List<String> resources, @Nullable Site site) {
    public Held {
        resources = List.copyOf(resources);
    }

    public static Held of(TaskSpec spec, @Nullable Site site) {
        return new Held(spec.load(), spec.resources().names().stream().sorted().toList(), site);
    }
}
