package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.HoldReason;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The tasks of paused teams and jobs stay out of the pass, so that they reserve, preempt and order nothing. */
final class PausedTasks {
    private final Snapshot snapshot;
    private final List<Verdict> verdicts = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();

    PausedTasks(Snapshot snapshot) {
        this.snapshot = snapshot;
        List<Hold> pauses = snapshot.fleet().timetable().holdsInForce().stream()
                .filter(hold -> !hold.kind().closesAgents())
                .toList();
        if (!pauses.isEmpty()) {
            HoldRule rule = new HoldRule(pauses, snapshot.running());
            Map<String, Task> passing = passing(rule);
            snapshot.waiting().groups().forEach(group -> sort(group, rule, passing));
        }
    }

    /** What the pass is to see. */
    Snapshot startable() {
        return snapshot.withWaiting(snapshot.waiting().with(ids, List.of()));
    }

    /** A plan for {@link #startable}, with verdicts on the paused tasks. Room that was freed for one goes to others. */
    Plan complete(Plan plan, Memory memory) {
        if (ids.isEmpty()) {
            return plan;
        }
        Set<String> withdrawn = new HashSet<>(plan.withdrawn());
        memory.nominations().keySet().stream().filter(ids::contains).forEach(withdrawn::add);
        return plan.withWithdrawn(withdrawn)
                .withVerdicts(Stream.concat(plan.verdicts().stream(), verdicts.stream())
                        .toList());
    }

    /** By its block's id, the one nested task that goes on in spite of a pause. */
    private Map<String, Task> passing(HoldRule rule) {
        Map<String, Task> first = new HashMap<>();
        snapshot.waiting().groups().stream()
                .filter(group -> group.key().parent() != null)
                .flatMap(group -> group.tasks().stream())
                .filter(task -> rule.pauseOf(task) == null && rule.pauseOfAnother(task) != null)
                .forEach(task -> first.merge(task.parent(), task, BinaryOperator.minBy(Task.BY_SUBMISSION)));
        return first;
    }

    private void sort(TaskGroup group, HoldRule rule, Map<String, Task> passing) {
        Map<Long, Verdict> byHold = new LinkedHashMap<>();
        for (Task task : group.tasks()) {
            Hold hold = passing.get(task.parent()) == task ? null : rule.pauseOfAnother(task);
            if (hold != null) {
                ids.add(task.id());
                byHold.computeIfAbsent(hold.id(), id -> new Verdict(new ArrayList<>(), new HoldReason(hold, true)))
                        .tasks()
                        .add(task);
            }
        }
        verdicts.addAll(byHold.values());
    }
}
