package io.jenkins.plugins.fairlane.translation;

import hudson.model.Job;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.settings.Views;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The jobs that a rule is for. Folders are written with a slash at their end, and the top level as the empty text. */
record Selection(List<String> patterns, @Nullable String view) {
    static final Selection NONE = new Selection(List.of(), null);

    static Selection named(Collection<String> jobs) {
        return new Selection(jobs.stream().map(Selection::pattern).toList(), null);
    }

    static Selection below(String folder) {
        return new Selection(List.of(pattern(folder) + "**"), null);
    }

    /** A comma or a semicolon would end the pattern. */
    static String pattern(String name) {
        return name.replaceAll("[,;]", "?");
    }

    /** For as many rules as the patterns' length needs. */
    List<Map<String, String>> conditions() {
        List<StringJoiner> lines = new ArrayList<>();
        for (String pattern : patterns) {
            if (lines.isEmpty() || lines.get(lines.size() - 1).length() + pattern.length() + 2 > Keys.LONGEST_TEXT) {
                lines.add(new StringJoiner(", "));
            }
            lines.get(lines.size() - 1).add(pattern);
        }
        return lines.stream()
                .map(StringJoiner::toString)
                .map(jobs -> view == null ? Map.of("jobs", jobs) : Map.of("jobs", jobs, "view", view))
                .toList();
    }

    /** As the engine would match a job. */
    Predicate<Job<?, ?>> matcher() {
        Policy policy = PolicyReader.read(Map.of("rules", conditions()));
        Map<String, Set<String>> views = Views.jobsIn(policy.viewNames());
        return job -> policy.rules().stream().anyMatch(rule -> rule.covers(job.getFullName(), views));
    }
}
