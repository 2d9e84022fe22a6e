package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What rules can ask about a build, beside its job's name.
 *
 * @param parameters those whose value is a priority, by name
 * @param values of all its parameters, or any texts that are equal where those are; null if nobody knows them
 * @param revision equal for a pull request's builds of the same commit; null if nobody knows it
 */
public record BuildFacts(
        Set<CauseKind> causes,
        @Nullable BranchKind branch,
        Map<String, Integer> parameters,
        @Nullable Map<String, String> values,
        @Nullable String revision) {
    public static final BuildFacts NONE = new BuildFacts(Set.of(), null, Map.of());

    private static final int MOST_PARAMETERS = 20;

    public BuildFacts(Set<CauseKind> causes, @Nullable BranchKind branch, Map<String, Integer> parameters) {
        this(causes, branch, parameters, null, null);
    }

    /** Of a build's parameters, those that a rule could take a priority from. */
    public static Map<String, Integer> priorities(Map<?, ?> parameters) {
        Map<String, Integer> priorities = new TreeMap<>();
        parameters.forEach((name, value) -> Options.PRIORITY
                .parser()
                .apply(String.valueOf(value).strip())
                .filter(any -> priorities.size() < MOST_PARAMETERS)
                .ifPresent(priority -> priorities.put(String.valueOf(name), priority)));
        return priorities;
    }

    /** Any other number may be private, and stays out of the record. */
    public Map<String, Integer> parametersToRecord(Policy policy) {
        Map<String, Integer> kept = new TreeMap<>(parameters);
        kept.keySet()
                .removeIf(name -> !name.toLowerCase(Locale.ROOT).contains("prio")
                        && policy.rules().stream().noneMatch(rule -> name.equals(rule.priorityParameter())));
        return kept;
    }

    /** Likewise only those by which a rule counts the job's builds; null if none does. */
    public @Nullable Map<String, String> valuesToRecord(Policy policy, String job) {
        List<PerValue> limits = policy.matcher().match(job).rules().stream()
                .map(Rule::perValue)
                .filter(Objects::nonNull)
                .toList();
        if (values == null || limits.isEmpty()) {
            return null;
        }
        Map<String, String> kept = new TreeMap<>(values);
        kept.keySet().removeIf(name -> limits.stream().noneMatch(limit -> limit.names(name)));
        return kept;
    }

    /** As they are stored and shown. */
    public List<String> causeWords() {
        return causes.stream().sorted().map(Keys::word).toList();
    }

    public @Nullable String branchWord() {
        return branch == null ? null : Keys.word(branch);
    }

    /** As they would be had each of its causes come alone. */
    List<BuildFacts> forEachCause() {
        return causes.size() < 2
                ? List.of(this)
                : causes.stream()
                        .sorted()
                        .map(cause -> new BuildFacts(Set.of(cause), branch, parameters, values, revision))
                        .toList();
    }
}
