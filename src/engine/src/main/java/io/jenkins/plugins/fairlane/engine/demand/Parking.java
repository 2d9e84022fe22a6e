package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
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
    private final Set<String> parked = new HashSet<>();

    private Parking(Snapshot snapshot, Plan plan, Function<Task, Visibility> before) {
        this.snapshot = snapshot;
        this.plan = plan;
        this.before = before;
    }

    /** The ids of the tasks to park. */
    public static Set<String> of(Snapshot snapshot, Plan plan, Function<Task, Visibility> before, QueueCosts costs) {
        Plan own = snapshot.policy().mixed() ? withoutWhatJenkinsMayStart(plan, snapshot) : plan;
        Parking parking = new Parking(snapshot, own, before);
        if (snapshot.fleet().hasProvisionableLabel()) {
            parking.parkBeyondCaps();
            parking.parkWhatWouldWakeAgentsInVain();
        }
        if (own.waiting() > VISIBLE_PER_LABEL) {
            parking.parkTails(costs);
        }
        return Collections.unmodifiableSet(parking.parked);
    }

    /** How many of the parked tasks are so only to keep passes short. */
    public static long countForSpeed(Snapshot snapshot, Set<String> parked) {
        return snapshot.waiting()
                .among(parked)
                .filter(task -> !snapshot.agentsOf(task).provisionable())
                .count();
    }

    private static Plan withoutWhatJenkinsMayStart(Plan plan, Snapshot snapshot) {
        return plan.withVerdicts(plan.verdicts().stream()
                .filter(verdict -> snapshot.agentsOf(verdict.example()).enforcedEverywhere())
                .toList());
    }

    /**
     * Waiting tasks use up what a cap, a resource or a totalLoad has left as if they ran, so that no more are visible than
     * could start. One that only waits for a busy agent does not, or it would keep others from a cloud meanwhile.
     */
    private void parkBeyondCaps() {
        Predicate<LabelAgents> hasTotalLoad = TotalLoads.concerned(snapshot.fleet());
        // An on-demand agent is no part of a cloud's load, and has to be woken all the same.
        Predicate<Verdict> underTotalLoad = verdict -> hasTotalLoad.test(snapshot.agentsOf(verdict.example()))
                && snapshot.agentsOf(verdict.example()).asleep().isEmpty()
                && !verdict.obstacle().hasRoomComing();
        List<Verdict> capped = plan.verdicts().stream()
                .filter(verdict ->
                        (hasQuota(verdict.example()) || underTotalLoad.test(verdict)) && mayGetAnAgent(verdict))
                .flatMap(Verdict::forEachTask)
                .collect(Collectors.toCollection(ArrayList::new));
        if (capped.isEmpty()) {
            return;
        }
        Farm farm = new Farm(snapshot, new Memory());
        capped.sort(Comparator.comparing((Verdict one) ->
                        !one.obstacle().hasRoomComing() || one.reason().agentFails())
                .thenComparingInt(one -> farm.priorities().level(one.example()))
                .thenComparing(one -> before.apply(one.example()) != Visibility.VISIBLE)
                .thenComparing(Verdict::example, Task.BY_SUBMISSION));
        plan.starts()
                .forEach(start -> farm.place(
                        start.task(),
                        Objects.requireNonNull(farm.agent(start.host().name()))));
        TotalLoads loads = new TotalLoads(farm, plan);
        for (Verdict one : capped) {
            Task task = one.example();
            boolean admitted =
                    underTotalLoad.test(one) ? loads.admit(task, one.obstacle(), farm::admit) : farm.admit(task);
            if (!admitted && isProvisionable(task)) {
                parked.add(task.id());
            }
        }
    }

    /** Jenkins knows nothing of load or bookings, and would get an agent again and again for a task too heavy for it, or during a booking. */
    private void parkWhatWouldWakeAgentsInVain() {
        Farm farm = null;
        for (Verdict verdict : plan.verdicts()) {
            Task example = verdict.example();
            boolean inVain = verdict.obstacle().hopeless() || verdict.obstacle().closesAgents();
            if (inVain && snapshot.agentsOf(example).isLeftToJenkins()) {
                farm = farm == null ? new Farm(snapshot, new Memory()) : farm;
                inVain = farm.cloudAccess().suiting(example).isEmpty();
            }
            if ((inVain || verdict.obstacle() == Obstacle.ON_HOLD) && isProvisionable(example)) {
                verdict.tasks().forEach(task -> parked.add(task.id()));
            }
        }
    }

    private void parkTails(QueueCosts costs) {
        long check = QueueCosts.check(snapshot, plan);
        int waiting = plan.waiting() - parked.size();
        if (!costs.keepsParked(waiting, check, snapshot.fleet())) {
            return;
        }
        // Those that are visible stay so first, and then those that are parked come back to fill the label's window.
        Map<Visibility, List<Task>> tails = new EnumMap<>(Visibility.class);
        for (Verdict verdict : plan.verdicts()) {
            if (!isProvisionable(verdict.example()) && verdict.obstacle() != Obstacle.STARTING) {
                verdict.tasks()
                        .forEach(task -> tails.computeIfAbsent(before.apply(task), absent -> new ArrayList<>())
                                .add(task));
            }
        }
        if (!tails.containsKey(Visibility.PARKED) && !costs.isSlow(waiting, check)) {
            return;
        }
        Map<String, int[]> shown = new HashMap<>();
        Predicate<Task> beyondWindow =
                task -> shown.computeIfAbsent(window(task), label -> new int[1])[0]++ >= VISIBLE_PER_LABEL;
        Function<Visibility, Stream<Task>> tail =
                kind -> tails.getOrDefault(kind, List.of()).stream().filter(beyondWindow);
        Consumer<Task> park = task -> parked.add(task.id());
        List<Task> visible = new ArrayList<>(tail.apply(Visibility.VISIBLE).toList());
        visible.addAll(tail.apply(Visibility.NEW).toList());
        tail.apply(Visibility.PARKED).forEach(park);
        visible.subList(visible.size() - (int) costs.toPark(visible.size(), check), visible.size())
                .forEach(park);
    }

    /** Generated labels have one task each, so those that only a cloud serves share a window. */
    private String window(Task task) {
        LabelAgents agents = snapshot.agentsOf(task);
        return agents.hosts().isEmpty() && !agents.clouds().isEmpty()
                ? agents.clouds().get(0).name()
                : task.label();
    }

    private boolean isProvisionable(Task task) {
        return snapshot.agentsOf(task).provisionable();
    }

    private static boolean hasQuota(Task task) {
        return task.spec().capped() || !task.resources().isEmpty();
    }

    private boolean mayGetAnAgent(Verdict verdict) {
        Obstacle obstacle = verdict.obstacle();
        return obstacle.hasRoomComing()
                || isProvisionable(verdict.example())
                        && (obstacle != Obstacle.PAUSED || snapshot.phase() == Phase.RESUMING)
                        && !obstacle.hopeless()
                        && obstacle != Obstacle.ON_HOLD
                        && obstacle != Obstacle.OFFLINE;
    }
}
