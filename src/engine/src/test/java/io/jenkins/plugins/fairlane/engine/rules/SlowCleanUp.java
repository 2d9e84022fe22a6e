package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps victims on their executors for a while, and out of the queue, as Jenkins does and a replay does not. */
final class SlowCleanUp implements Planner {
    private final Planner planner;
    private final double seconds;
    private final Map<Running, Double> leavingAt = new LinkedHashMap<>();

    SlowCleanUp(Planner planner, double seconds) {
        this.planner = planner;
        this.seconds = seconds;
    }

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        leavingAt.values().removeIf(time -> time <= snapshot.now());
        leavingAt.keySet().removeIf(run -> snapshot.offline().contains(run.agent()));
        Set<String> away =
                leavingAt.keySet().stream().map(run -> run.task().id()).collect(Collectors.toSet());
        Plan plan = planner.plan(
                new Snapshot(
                        snapshot.now(),
                        snapshot.phase(),
                        snapshot.fleet(),
                        snapshot.offline(),
                        snapshot.samples(),
                        new RunningTasks(Stream.concat(snapshot.running().stream(), leavingAt.keySet().stream())
                                .toList()),
                        snapshot.waiting().with(away, List.of()),
                        snapshot.refusals(),
                        snapshot.provisioning(),
                        snapshot.lockableTotals()),
                memory);
        for (Preemption preemption : plan.preemptions()) {
            preemption.victims().forEach(victim -> leavingAt.put(stopping(victim), snapshot.now() + seconds));
        }
        double next = leavingAt.values().stream().reduce(plan.nextPassAt(), Math::min);
        return ExtraPasses.withNextPassAt(plan, next);
    }

    /** A victim as later snapshots show it. */
    static Running stopping(Running victim) {
        return new Running(victim.task(), victim.agent(), victim.started(), false, false);
    }
}
