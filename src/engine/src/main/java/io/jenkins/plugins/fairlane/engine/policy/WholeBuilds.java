package io.jenkins.plugins.fairlane.engine.policy;

import java.util.Objects;
import java.util.function.Supplier;

/**
 * Where a rule says so, maxBuilds counts a build from its start to its end, and not only while it holds executors. A
 * Pipeline's start is no task of any pass, so Jenkins asks here.
 */
public final class WholeBuilds {
    private WholeBuilds() {}

    /**
     * How many builds of the job may be under way, this one included.
     *
     * @param request is asked only if a rule for the job has the key
     */
    public static int limit(Policy policy, String job, Supplier<TaskRequest> request) {
        JobMatcher.Match match = policy.matcher().match(job);
        if (match.rules().stream().allMatch(rule -> rule.wholeBuilds() == null)) {
            return Policy.UNLIMITED;
        }
        TaskRequest asked = request.get();
        boolean whole = match.rules().stream()
                .filter(rule -> rule.appliesTo(asked.build()))
                .map(Rule::wholeBuilds)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(false);
        return whole ? TaskSpec.of(policy, job, asked, policy.topLevel()).maxBuilds() : Policy.UNLIMITED;
    }
}
