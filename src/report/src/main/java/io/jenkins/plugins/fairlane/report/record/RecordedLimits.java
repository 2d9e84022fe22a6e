package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The limits that another plugin keeps, as they bear on recorded tasks.
 *
 * @param policy their resources and rules
 * @param resourceByCategory for tasks inside {@code throttle} steps
 * @param serial whether Jenkins runs only one of a job's builds at a time
 */
public record RecordedLimits(Policy policy, Map<String, String> resourceByCategory, Predicate<String> serial) {
    public static final RecordedLimits NONE = new RecordedLimits(PolicyReader.defaults(), Map.of(), job -> false);

    /** If a limit can explain why the task was blocked, a replay takes it from before that, and holds it back itself. */
    double submissionOf(RecordedRun run) {
        double blocked = run.details().blocked();
        return run.submitted() - (blocked > 0 && canBlock(run) ? blocked : 0);
    }

    /** Beside what the rules give it. A replay that does the blocking must do Jenkins' own too. */
    Map<String, Object> askedBy(RecordedRun run) {
        Map<String, Object> asked = ofSteps(run);
        if (canBlock(run) && serial.test(run.job())) {
            asked.put(Options.MAX_BUILDS.name(), 1);
        }
        return asked;
    }

    /** A limit for each agent only refuses agents. */
    private boolean canBlock(RecordedRun run) {
        TaskRequest request =
                new TaskRequest(Options.parse(ofSteps(run)), Options.NONE, Options.NONE, BuildFacts.NONE, null);
        TaskSpec spec = TaskSpec.of(policy, run.job(), request, policy.topLevel());
        return spec.maxBuilds() != Policy.UNLIMITED
                || spec.resources().names().stream().anyMatch(policy.resources()::hasTotal);
    }

    private Map<String, Object> ofSteps(RecordedRun run) {
        Map<String, Integer> amounts = new TreeMap<>();
        Stream.ofNullable(run.details().throttleCategories())
                .flatMap(List::stream)
                .map(resourceByCategory::get)
                .filter(Objects::nonNull)
                .forEach(resource -> amounts.put(resource, 1));
        Map<String, Object> asked = new TreeMap<>();
        Reconstruction.putUnlessEmpty(asked, Options.RESOURCES.name(), amounts);
        return asked;
    }
}
