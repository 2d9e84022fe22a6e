package io.jenkins.plugins.fairlane.engine;

import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes tasks in order of submission. Those of one job are one build. */
public final class Tasks {
    private final Policy policy;
    private long sequence;

    public Tasks(Policy policy) {
        this.policy = policy;
    }

    public Task next(String job, String block, String label, @Nullable String parent, Map<String, ?> options) {
        TaskRequest request =
                new TaskRequest(Options.parse(options), Options.NONE, Options.NONE, BuildFacts.NONE, null);
        TaskSpec spec = TaskSpec.of(policy, job, request, policy.topLevel());
        sequence++;
        return new Task("t" + sequence, sequence, job, block, new Build(job, 0, 0), label, 0, parent, 1, spec, 0, null);
    }
}
