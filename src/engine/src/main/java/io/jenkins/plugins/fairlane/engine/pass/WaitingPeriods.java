package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Finds when the mere passing of time next calls for a pass. A group's periods end in the order in which it keeps its
 * tasks, so it serves as their heap.
 */
final class WaitingPeriods {
    private final Farm farm;
    private final Predicate<Task> isPlaced;
    private double first = Double.POSITIVE_INFINITY;

    WaitingPeriods(Farm farm, Predicate<Task> isPlaced) {
        this.farm = farm;
        this.isPlaced = isPlaced;
    }

    void endAt(double time) {
        if (isAhead(time)) {
            first = Math.min(first, time);
        }
    }

    /**
     * @param entitledFrom when a task may preempt
     * @param orderMatters whether some task fits an agent and still may not start
     */
    double firstEnd(ToDoubleFunction<Task> entitledFrom, boolean orderMatters) {
        farm.labels().forEach(this::addRests);
        add(entitledFrom);
        add(Task::prefersUntil);
        add(Task::timesOutAt);
        if (orderMatters) {
            add(farm.priorities()::starvesAt);
            add(task -> task.nextAgingAfter(farm.now(), farm.policy()));
        }
        if (!farm.policy().bookings().isEmpty()) {
            // A task that no longer fits before a booking gives up what it has reserved or waited for there.
            farm.groups().stream()
                    .flatMap(group -> group.blocks().stream())
                    .filter(block -> !block.bySubmission().stream().allMatch(isPlaced))
                    .forEach(block -> endAt(Math.ceil(farm.constraints().tooLateForBooking(block.example()))));
        }
        return first;
    }

    private void add(ToDoubleFunction<Task> end) {
        for (TaskGroup group : farm.groups()) {
            double last = end.applyAsDouble(group.youngest());
            if (isAhead(last) && Double.isFinite(last)) {
                List<Task> tasks = group.tasks();
                tasks.subList(group.firstWhere(task -> isAhead(end.applyAsDouble(task))), tasks.size()).stream()
                        .filter(isPlaced.negate())
                        .findFirst()
                        .ifPresent(task -> endAt(end.applyAsDouble(task)));
            }
        }
    }

    private void addRests(LabelState label) {
        for (AgentState agent : label.agents()) {
            if (agent.resting()) {
                // One that was tried in this pass begins a new rest.
                endAt(
                        isAhead(agent.restsUntil())
                                ? agent.restsUntil()
                                : farm.now() + farm.policy().halfLifeSeconds());
            }
        }
    }

    private boolean isAhead(double time) {
        return time > farm.now() + Task.TIME_TOLERANCE;
    }
}
