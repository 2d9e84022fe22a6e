package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Caps;
import io.jenkins.plugins.fairlane.engine.farm.Nesting;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses the waiting tasks to hide from Jenkins' search for executors. Other plugins can see a parked item, so that is
 * done only to keep an on-demand agent from being woken in vain, and where it makes passes cheaper and nobody can tell.
 */
public final class Parking {
    public static final int VISIBLE_PER_LABEL = 10;

    private final Snapshot snapshot;
    private final Plan plan;
    private final Function<Task, Visibility> before;
    private final Map<String, Reason> parked = new HashMap<>();

    private Parking(Snapshot snapshot, Plan plan, Function<Task, Visibility> before) {
        this.snapshot = snapshot;
        this.plan = plan;
        this.before = before;
    }

    /** The tasks to park, by id, each with the plan's reason. */
    public static Map<String, Reason> of(
            Snapshot snapshot, Plan plan, Function<Task, Visibility> before, QueueCosts costs) {
        Parking parking = new Parking(snapshot, plan, before);
        if (snapshot.fleet().hasProvisionableLabel()) {
            parking.parkBeyondCaps();
            parking.parkWhatWouldWakeAgentsInVain();
        }
        if (plan.waits().size() > VISIBLE_PER_LABEL) {
            parking.parkTails(costs);
        }
        return Collections.unmodifiableMap(parking.parked);
    }

    /** Waiting tasks use up what a cap has left as if they ran, so that no more are visible than could start. */
    private void parkBeyondCaps() {
        List<Wait> capped = plan.waits().stream()
                .filter(wait -> wait.task().spec().capped()
                        && !wait.reason().hopeless()
                        && !(wait.reason() instanceof Reason.Offline))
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
            } else if (isProvisionable(task)) {
                parked.put(task.id(), wait.reason());
            }
        }
    }

    /** Jenkins knows nothing of load, and would connect an on-demand agent again and again for a task too heavy for it. */
    private void parkWhatWouldWakeAgentsInVain() {
        for (Wait wait : plan.waits()) {
            if (wait.reason().hopeless() && isProvisionable(wait.task())) {
                parked.put(wait.task().id(), wait.reason());
            }
        }
    }

    private void parkTails(QueueCosts costs) {
        long check = QueueCosts.check(snapshot, plan);
        if (!costs.keepsParked(check)) {
            return;
        }
        // Those that are visible stay so first, and then those that are parked come back to fill the label's window.
        Map<Visibility, List<Wait>> tails = new EnumMap<>(Visibility.class);
        for (Wait wait : plan.waits()) {
            if (!isProvisionable(wait.task()) && !(wait.reason() instanceof CloudReason.Starting)) {
                tails.computeIfAbsent(before.apply(wait.task()), absent -> new ArrayList<>())
                        .add(wait);
            }
        }
        Map<String, int[]> shown = new HashMap<>();
        Predicate<Wait> beyondWindow =
                wait -> shown.computeIfAbsent(window(wait.task()), label -> new int[1])[0]++ >= VISIBLE_PER_LABEL;
        Function<Visibility, Stream<Wait>> tail =
                kind -> tails.getOrDefault(kind, List.of()).stream().filter(beyondWindow);
        Consumer<Wait> park = wait -> parked.put(wait.task().id(), wait.reason());
        List<Wait> visible = new ArrayList<>(tail.apply(Visibility.VISIBLE).toList());
        visible.addAll(tail.apply(Visibility.NEW).toList());
        tail.apply(Visibility.PARKED).forEach(park);
        visible.subList(visible.size() - (int) costs.toPark(visible.size(), check), visible.size())
                .forEach(park);
    }

    /** Generated labels have one task each, so those that only a cloud serves share a window. */
    private String window(Task task) {
        LabelAgents agents = snapshot.fleet().agentsOf(task.label());
        return agents.hosts().isEmpty() && !agents.clouds().isEmpty()
                ? agents.clouds().get(0).name()
                : task.label();
    }

    private boolean isProvisionable(Task task) {
        return snapshot.fleet().agentsOf(task.label()).provisionable();
    }
}
