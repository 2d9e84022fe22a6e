package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Nesting;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells the tasks that an awaited task of worse priority has passed that this is why. */
public final class AwaitedTasks {
    private AwaitedTasks() {}

    /** The waits, with that added to the reasons of those whose agents are simply busy. */
    public static List<Wait> explain(Snapshot snapshot, List<Wait> waits) {
        Nesting nesting = new Nesting(snapshot);
        List<Running> awaited = snapshot.running().stream()
                .filter(run -> nesting.isNested(run.task()) && nesting.runningBeside(run.task()) == 1)
                .toList();
        if (awaited.isEmpty() || !snapshot.policy().enforced()) {
            return waits;
        }
        Map<Line, Double> latestStarts = new HashMap<>();
        return waits.stream()
                .map(wait -> {
                    Task task = wait.task();
                    boolean passed = wait.reason().obstacle() == Obstacle.EXECUTORS
                            && task.preemptions() == 0
                            && task.submitted()
                                    < latestStarts.computeIfAbsent(
                                            new Line(task.label(), task.spec().priority()),
                                            line -> line.latestWorse(awaited, snapshot));
                    return passed
                            ? new Wait(
                                    task,
                                    Reason.of(
                                            Obstacle.ROOM,
                                            "%s; a nested task of worse priority went first, since a running block waits for it",
                                            wait.reason().wording()))
                            : wait;
                })
                .toList();
    }

    private record Line(String label, int priority) {
        double latestWorse(List<Running> runs, Snapshot snapshot) {
            double latest = Double.NEGATIVE_INFINITY;
            for (Running run : runs) {
                Host host = snapshot.fleet().host(run.agent());
                if (run.task().spec().priority() > priority
                        && host != null
                        && snapshot.fleet().agentsOf(label).contains(host)) {
                    latest = Math.max(latest, run.started());
                }
            }
            return latest;
        }
    }
}
