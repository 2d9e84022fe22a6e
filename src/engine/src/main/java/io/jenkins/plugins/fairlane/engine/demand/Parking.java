package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Caps;
import io.jenkins.plugins.fairlane.engine.farm.Nesting;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Chooses the waiting tasks to hide from Jenkins' search for executors. Work beyond a cap is hidden so that no cloud
 * provisions for it. The tail of a long queue is hidden because every visible task costs a check on every agent with
 * an idle executor, in every pass; but never where a cloud could serve it, and never once it has been visible.
 */
public final class Parking {
    public static final int VISIBLE_PER_LABEL = 10;

    private final Snapshot snapshot;
    private final Plan plan;
    private final Function<Task, Visibility> before;
    private final Map<String, Reason> parked;

    private Parking(Snapshot snapshot, Plan plan, Function<Task, Visibility> before) {
        this.snapshot = snapshot;
        this.plan = plan;
        this.before = before;
        this.parked = new HashMap<>(2 * plan.waits().size());
    }

    /** The tasks to park, by id, each with the reason to give for it. */
    public static Map<String, Reason> of(Snapshot snapshot, Plan plan, Function<Task, Visibility> before) {
        Parking parking = new Parking(snapshot, plan, before);
        parking.parkBeyondCaps();
        parking.parkWhatWouldWakeAgentsInVain();
        parking.parkTails();
        return Collections.unmodifiableMap(parking.parked);
    }

    /** Waiting tasks use up what a cap has left as if they ran, so that no more are visible than could start. */
    private void parkBeyondCaps() {
        List<Wait> capped = plan.waits().stream()
                .filter(wait -> wait.task().spec().capped() && !wait.reason().hopeless())
                .sorted(Comparator.comparingInt(
                                (Wait wait) -> wait.task().spec().priority())
                        .thenComparing(wait -> before.apply(wait.task()) != Visibility.VISIBLE)
                        .thenComparing(Wait::task, Task.BY_SUBMISSION))
                .toList();
        if (capped.isEmpty()) {
            return;
        }
        Nesting nesting = new Nesting(snapshot);
        Map<String, Integer> byBuild = new HashMap<>();
        Map<String, Integer> byTeam = new HashMap<>();
        Consumer<Task> count = task -> {
            byBuild.merge(task.build().id(), task.executors(), Integer::sum);
            byTeam.merge(task.team().name(), task.executors(), Integer::sum);
        };
        snapshot.running().forEach(run -> count.accept(run.task()));
        for (Start start : plan.starts()) {
            count.accept(start.task());
            nesting.count(start.task(), 1);
        }
        for (Wait wait : capped) {
            Task task = wait.task();
            Reason cap = nesting.isAwaited(task)
                    ? null
                    : Caps.reached(
                            task,
                            byBuild.getOrDefault(task.build().id(), 0),
                            byTeam.getOrDefault(task.team().name(), 0));
            if (cap == null) {
                count.accept(task);
                nesting.count(task, 1);
            } else {
                parked.put(task.id(), cap);
            }
        }
    }

    /** Jenkins knows nothing of load, and would connect an on-demand agent again and again for a task too heavy for it. */
    private void parkWhatWouldWakeAgentsInVain() {
        for (Wait wait : plan.waits()) {
            if (wait.reason().hopeless()
                    && snapshot.fleet().agentsOf(wait.task().label()).provisionable()) {
                parked.put(wait.task().id(), wait.reason());
            }
        }
    }

    private void parkTails() {
        Map<String, int[]> visibleByLabel = new HashMap<>();
        List<Wait> hidden = new ArrayList<>();
        for (Wait wait : plan.waits()) {
            Task task = wait.task();
            if (!parked.isEmpty() && parked.containsKey(task.id())
                    || snapshot.fleet().agentsOf(task.label()).provisionable()) {
                continue;
            }
            if (before.apply(task) == Visibility.VISIBLE) {
                visibleByLabel.computeIfAbsent(task.label(), label -> new int[1])[0]++;
            } else {
                hidden.add(wait);
            }
        }
        for (Wait wait : hidden) {
            if (visibleByLabel.computeIfAbsent(wait.task().label(), label -> new int[1])[0]++ >= VISIBLE_PER_LABEL) {
                parked.put(wait.task().id(), wait.reason());
            }
        }
    }
}
