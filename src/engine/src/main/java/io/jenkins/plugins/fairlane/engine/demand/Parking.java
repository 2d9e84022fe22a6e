package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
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
import java.util.Objects;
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

    /** Waiting tasks use up what a cap or a resource has left as if they ran, so that no more are visible than could start. */
    private void parkBeyondCaps() {
        List<Wait> capped = plan.waits().stream()
                .filter(wait ->
                        (wait.task().spec().capped() || !wait.task().resources().isEmpty())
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
        Farm farm = new Farm(snapshot, new Memory());
        plan.starts()
                .forEach(start -> farm.place(
                        start.task(),
                        Objects.requireNonNull(farm.agent(start.host().name()))));
        for (Wait wait : capped) {
            Task task = wait.task();
            if (!farm.admit(task) && isProvisionable(task)) {
                parked.put(task.id(), wait.reason());
            }
        }
    }

    /** Jenkins knows nothing of load or bookings, and would connect an on-demand agent again and again for a task too heavy for it, or during a booking. */
    private void parkWhatWouldWakeAgentsInVain() {
        for (Wait wait : plan.waits()) {
            if ((wait.reason().hopeless() || wait.reason() instanceof Reason.Booked) && isProvisionable(wait.task())) {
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
