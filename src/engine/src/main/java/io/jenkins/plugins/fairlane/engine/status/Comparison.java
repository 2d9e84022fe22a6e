package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.pass.Rollout;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One plan, to be compared with what really started. Nothing is worked out until a task does. */
public record Comparison(Snapshot snapshot, Plan plan) {
    /** What Fairlane would do on the observed agents, beside a plan that it carries out on others. Null if there are none. */
    public static @Nullable Comparison beside(Snapshot snapshot, Plan enforced, Memory memory, Planner planner) {
        if (!snapshot.policy().modes().contains(Mode.OBSERVE)) {
            return null;
        }
        List<String> started =
                enforced.starts().stream().map(start -> start.task().id()).toList();
        Snapshot observed = Rollout.only(Mode.OBSERVE, snapshot)
                .withWaiting(snapshot.waiting().with(started, List.of()))
                .withRefusals(Map.of());
        return new Comparison(observed, planner.plan(observed, memory));
    }

    /** False for an agent in another mode than observe. */
    public boolean observes(String agent) {
        Host host = snapshot.fleet().host(agent);
        return (host == null ? snapshot.policy().mode() : host.mode()) == Mode.OBSERVE;
    }

    /** False for a task that was already running when the plan was made, or had yet to arrive. */
    public boolean covers(Task task) {
        return snapshot.waiting().get(task.id()) != null;
    }

    /** Empty if the plan has the same start, or does not cover the task. */
    public Optional<Difference> with(Running run) {
        Task instead = null;
        for (Start start : plan.starts()) {
            String agent = start.host().name();
            if (start.task().id().equals(run.task().id())) {
                return agent.equals(run.agent())
                        ? Optional.empty()
                        : Optional.of(new Difference("Fairlane would have chosen " + agent, null));
            }
            instead = instead == null && agent.equals(run.agent()) ? start.task() : instead;
        }
        Task task = snapshot.waiting().get(run.task().id());
        for (Verdict verdict : task == null ? List.<Verdict>of() : plan.verdicts()) {
            Task example = verdict.example();
            if (example.label().equals(task.label())
                    && example.team().name().equals(task.team().name())
                    && example.account().equals(task.account())
                    && verdict.tasks().stream().anyMatch(other -> other.id().equals(task.id()))) {
                Reason reason = verdict.obstacle() == Obstacle.CLEAN_UP ? Reasons.WOULD_PREEMPT : verdict.reason();
                return Optional.of(new Difference("under Fairlane it " + reason.wording(), instead));
            }
        }
        return Optional.empty();
    }

    /**
     * @param wording completes "It started, but ...", and names no other job
     * @param instead the task that the plan starts on that agent
     */
    public record Difference(String wording, @Nullable Task instead) {}
}
