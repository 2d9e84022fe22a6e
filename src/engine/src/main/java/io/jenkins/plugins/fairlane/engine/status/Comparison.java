package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One plan, ready to be compared with what really started. */
public final class Comparison {
    private final Map<String, Start> starts = new HashMap<>();
    private final Map<String, Task> firstStartOn = new HashMap<>();
    private final Map<String, Reason> reasons = new HashMap<>();

    public Comparison(Plan plan) {
        for (Start start : plan.starts()) {
            starts.put(start.task().id(), start);
            firstStartOn.putIfAbsent(start.host().name(), start.task());
        }
        plan.waits().forEach(wait -> reasons.put(wait.task().id(), wait.reason()));
    }

    /** False for a task that was already running when the plan was made, or had yet to arrive. */
    public boolean covers(Task task) {
        return starts.containsKey(task.id()) || reasons.containsKey(task.id());
    }

    /** Empty if the plan has the same start, or does not cover the task. */
    public Optional<Difference> with(Running run) {
        Start planned = starts.get(run.task().id());
        if (planned != null) {
            String agent = planned.host().name();
            return agent.equals(run.agent())
                    ? Optional.empty()
                    : Optional.of(new Difference("Fairlane would have chosen " + agent, null));
        }
        Task instead = firstStartOn.get(run.agent());
        return Optional.ofNullable(reasons.get(run.task().id()))
                .map(reason -> new Difference("under Fairlane it " + reason.wording(), instead));
    }

    /**
     * @param wording completes "It started, but ...", and names no other job
     * @param instead the task that the plan starts on that agent
     */
    public record Difference(String wording, @Nullable Task instead) {}
}
