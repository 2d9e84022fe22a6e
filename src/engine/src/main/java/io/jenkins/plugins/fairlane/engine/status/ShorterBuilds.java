package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells the tasks that a later build of their team has passed, under {@link BuildOrder#SHORTEST}, that this is why. */
public final class ShorterBuilds {
    private ShorterBuilds() {}

    /** The plan's waits, with that added to the reasons of those whose agents are simply busy. */
    public static List<Wait> explain(Snapshot snapshot, Plan plan) {
        if (snapshot.policy().buildOrder() != BuildOrder.SHORTEST
                || !snapshot.policy().enforced()) {
            return plan.waits();
        }
        Map<Line, Task> youngest = new HashMap<>();
        Stream.concat(
                        snapshot.running().stream().map(Running::task),
                        plan.starts().stream().map(Start::task))
                .filter(task -> task.promotion() == null && !task.spec().wantsSeveralAgents() && task.parent() == null)
                .forEach(task -> youngest.merge(
                        Line.of(task, snapshot),
                        task,
                        (one, other) -> one.build().began() >= other.build().began() ? one : other));
        return plan.waits().stream()
                .map(wait -> {
                    Task task = wait.task();
                    Task ahead = wait.reason().obstacle() == Obstacle.EXECUTORS
                                    || wait.reason().obstacle() == Obstacle.IN_LINE
                            ? youngest.get(Line.of(task, snapshot))
                            : null;
                    boolean passed = ahead != null
                            && task.preemptions() == 0
                            && ahead.build().began() > task.build().began()
                            && ahead.submitted() > task.submitted();
                    return passed ? new Wait(task, new Reason.ShorterFirst(wait.reason())) : wait;
                })
                .toList();
    }

    /** Tasks that only the order of builds sets apart. */
    private record Line(String team, int priority, String agents) {
        static Line of(Task task, Snapshot snapshot) {
            List<Host> clouds = snapshot.fleet().agentsOf(task.label()).clouds();
            return new Line(
                    task.team().name(),
                    task.spec().priority(),
                    clouds.isEmpty() ? task.label() : clouds.get(0).name());
        }
    }
}
