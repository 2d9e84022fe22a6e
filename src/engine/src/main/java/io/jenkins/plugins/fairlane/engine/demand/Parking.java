package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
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
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the waiting tasks to hide from Jenkins' search for executors. Other plugins can see a parked item, so that is
 * done only to keep Jenkins from getting an agent in vain, and where a pass would else be slow.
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

    /** How many of the parked tasks are so only to keep passes short. */
    public static long countForSpeed(Snapshot snapshot, Set<String> parked) {
        return snapshot.waiting().stream()
                .filter(task -> parked.contains(task.id())
                        && !snapshot.fleet().agentsOf(task.label()).provisionable())
                .count();
    }

    /**
     * Waiting tasks use up what a cap, a resource or a totalLoad has left as if they ran, so that no more are visible than
     * could start. One that only waits for a busy agent does not, or it would keep others from a cloud meanwhile.
     */
    private void parkBeyondCaps() {
        Predicate<LabelAgents> hasTotalLoad = TotalLoads.concerned(snapshot.fleet());
        // An on-demand agent is no part of a cloud's load, and has to be woken all the same.
        Predicate<Wait> underTotalLoad = wait -> hasTotalLoad.test(agentsOf(wait.task()))
                && agentsOf(wait.task()).asleep().isEmpty()
                && !wait.reason().hasRoomComing();
        List<Wait> capped = plan.waits().stream()
                .filter(wait -> (hasQuota(wait.task()) || underTotalLoad.test(wait)) && mayGetAnAgent(wait))
                .collect(Collectors.toCollection(ArrayList::new));
        if (capped.isEmpty()) {
            return;
        }
        Farm farm = new Farm(snapshot, new Memory());
        capped.sort(Comparator.comparing((Wait wait) ->
                        !wait.reason().hasRoomComing() || wait.reason().agentFails())
                .thenComparingInt(wait -> farm.priorities().level(wait.task()))
                .thenComparing(wait -> before.apply(wait.task()) != Visibility.VISIBLE)
                .thenComparing(Wait::task, Task.BY_SUBMISSION));
        plan.starts()
                .forEach(start -> farm.place(
                        start.task(),
                        Objects.requireNonNull(farm.agent(start.host().name()))));
        TotalLoads loads = new TotalLoads(farm, plan);
        for (Wait wait : capped) {
            Task task = wait.task();
            boolean admitted = underTotalLoad.test(wait) ? loads.admit(wait, farm::admit) : farm.admit(task);
            if (!admitted && isProvisionable(task)) {
                parked.put(task.id(), wait.reason());
            }
        }
    }

    /** Jenkins knows nothing of load or bookings, and would get an agent again and again for a task too heavy for it, or during a booking. */
    private void parkWhatWouldWakeAgentsInVain() {
        Farm farm = null;
        for (Wait wait : plan.waits()) {
            boolean inVain = wait.reason().hopeless() || wait.reason() instanceof Reason.Booked;
            if (inVain && agentsOf(wait.task()).isLeftToJenkins()) {
                farm = farm == null ? new Farm(snapshot, new Memory()) : farm;
                inVain = farm.cloudAccess().suiting(wait.task()).isEmpty();
            }
            if (inVain && isProvisionable(wait.task())) {
                parked.put(wait.task().id(), wait.reason());
            }
        }
    }

    private void parkTails(QueueCosts costs) {
        long check = QueueCosts.check(snapshot, plan);
        int waiting = plan.waits().size() - parked.size();
        if (!costs.keepsParked(waiting, check, snapshot.fleet())) {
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
        if (!tails.containsKey(Visibility.PARKED) && !costs.isSlow(waiting, check)) {
            return;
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
        LabelAgents agents = agentsOf(task);
        return agents.hosts().isEmpty() && !agents.clouds().isEmpty()
                ? agents.clouds().get(0).name()
                : task.label();
    }

    private boolean isProvisionable(Task task) {
        return agentsOf(task).provisionable();
    }

    private LabelAgents agentsOf(Task task) {
        return snapshot.fleet().agentsOf(task.label());
    }

    private static boolean hasQuota(Task task) {
        return task.spec().capped() || !task.resources().isEmpty();
    }

    private boolean mayGetAnAgent(Wait wait) {
        Reason reason = wait.reason();
        // Jenkins starts such a task after a restart at the earliest.
        boolean heldByShutdown = snapshot.phase() == Phase.QUIETING_DOWN && reason.keepsNomination();
        return reason.hasRoomComing()
                || isProvisionable(wait.task())
                        && !heldByShutdown
                        && !reason.hopeless()
                        && !(reason instanceof Reason.Offline);
    }
}
