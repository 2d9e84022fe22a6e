package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.Resources;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A hold makes no task fail: the maxWaitSeconds of one that it has kept from every agent count from the hold's end. */
final class HeldTimeouts {
    private static final double NOT_HELD = Double.NEGATIVE_INFINITY;

    private final Snapshot snapshot;
    private final Timetable timetable;

    HeldTimeouts(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.timetable = snapshot.fleet().timetable();
    }

    Plan postpone(Plan plan) {
        if (plan.timedOut().isEmpty()) {
            return plan;
        }
        List<Wait> due = new ArrayList<>();
        double next = Double.POSITIVE_INFINITY;
        for (Wait wait : plan.timedOut()) {
            double time = heldUntil(wait) + wait.task().maxWaitSeconds();
            if (time > snapshot.now() + Task.TIME_TOLERANCE) {
                next = Math.min(next, time);
            } else {
                due.add(wait);
            }
        }
        return plan.withTimedOut(due).withTimes(Math.min(plan.nextPassAt(), next), Math.min(plan.periodEndsAt(), next));
    }

    private double heldUntil(Wait wait) {
        Task task = wait.task();
        boolean booked = wait.reason().obstacle().closesAgents();
        List<Hold> met = timetable.holds().stream()
                .filter(hold -> timetable.timeOf(hold.until()) > task.submitted())
                .filter(hold ->
                        timetable.timeOf(hold.from()) <= snapshot.now() || booked && hold.kind() == Hold.Kind.AGENTS)
                .toList();
        return met.isEmpty()
                ? NOT_HELD
                : Math.max(lastEnd(met, hold -> hold.pauses(task) || hold.closesAllOf(task.label())), opens(task, met));
    }

    /** When the first of its agents opens again, if all were closed. */
    private double opens(Task task, List<Hold> holds) {
        double first = Double.POSITIVE_INFINITY;
        for (Host host : snapshot.agentsOf(task).hostsAndClouds()) {
            Set<String> labels = host.isCloud() ? snapshot.labelsBroughtBy(host, task) : host.labels();
            double end = lastEnd(holds, hold -> hold.closes(labels));
            if (Resources.isLargeEnough(host, task) && (Double.isFinite(end) || snapshot.isOnline(host.name()))) {
                first = Math.min(first, end);
            }
        }
        return Double.isFinite(first) ? first : NOT_HELD;
    }

    private double lastEnd(List<Hold> holds, Predicate<Hold> which) {
        Hold last = Hold.lastToEnd(holds, which);
        return last == null ? NOT_HELD : timetable.timeOf(last.until());
    }
}
