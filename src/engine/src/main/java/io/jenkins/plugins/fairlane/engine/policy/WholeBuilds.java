package io.jenkins.plugins.fairlane.engine.policy;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a rule says so, maxBuilds counts a build from its start to its end, and not only while it holds executors. A
 * Pipeline's start is no task of any pass, so Jenkins asks here.
 */
public final class WholeBuilds {
    private WholeBuilds() {}

    /**
     * The cap that keeps a build from starting, if any.
     *
     * @param request is asked only if a rule for the job has the key
     * @param underWay the job's other builds, each with its facts if they can be had; null while nobody knows them
     */
    public static @Nullable Cap reached(
            Policy policy,
            String job,
            Supplier<TaskRequest> request,
            Supplier<@Nullable List<Optional<BuildFacts>>> underWay) {
        JobMatcher.Match match = policy.matcher().match(job);
        if (!policy.enforced() || match.rules().stream().allMatch(rule -> rule.wholeBuilds() == null)) {
            return null;
        }
        TaskRequest asked = request.get();
        TaskSpec spec = TaskSpec.of(policy, job, asked, policy.topLevel());
        if (!spec.limitsBuilds()
                || !Boolean.TRUE.equals(Rule.first(match.rulesFor(asked, asked.build()), Rule::wholeBuilds))) {
            return null;
        }
        List<Optional<BuildFacts>> others = underWay.get();
        PerValue.Quota own = spec.perValue();
        if (others == null || others.size() >= spec.maxBuilds()) {
            return new Cap(spec.maxBuilds(), null);
        }
        return own != null
                        && others.stream().filter(other -> mayCount(own, other)).count()
                                >= own.limit().maxBuilds()
                ? new Cap(own.limit().maxBuilds(), own.limit())
                : null;
    }

    private static boolean mayCount(PerValue.Quota own, Optional<BuildFacts> other) {
        return other.map(facts -> own.limit().quotaOf(own.job(), facts))
                .map(own::equals)
                .orElse(true);
    }

    /** @param perValue null if it is the whole job's */
    public record Cap(int maxBuilds, @Nullable PerValue perValue) {}
}
