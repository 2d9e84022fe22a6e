package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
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
        if (farm.isAhead(time)) {
            first = Math.min(first, time);
        }
    }

    /**
     * @param entitledFrom when a task may preempt
     * @param orderMatters whether some task fits an agent and still may not start
     */
    double firstEnd(ToDoubleFunction<Task> entitledFrom, boolean orderMatters) {
        farm.labels().forEach(this::addRests);
        List<ToDoubleFunction<Task>> ends =
                new ArrayList<>(List.of(entitledFrom, Task::prefersUntil, Task::timesOutAt));
        if (orderMatters) {
            ends.add(farm.priorities()::starvesAt);
            ends.add(task -> task.nextAgingAfter(farm.now(), farm.policy()));
        }
        for (TaskGroup group : farm.groups()) {
            ends.forEach(end -> add(group, end));
            // A task that no longer fits before a booking gives up what it has reserved or waited for there.
            for (TaskGroup.Block block :
                    farm.fleet().timetable().hasBookings() ? group.blocks() : List.<TaskGroup.Block>of()) {
                if (!block.bySubmission().stream().allMatch(isPlaced)) {
                    endAt(Math.ceil(farm.constraints().tooLateForBooking(block.example())));
                }
            }
        }
        return first;
    }

    private void add(TaskGroup group, ToDoubleFunction<Task> end) {
        double last = end.applyAsDouble(group.youngest());
        if (farm.isAhead(last) && Double.isFinite(last)) {
            int from = group.firstWhere(task -> farm.isAhead(end.applyAsDouble(task)));
            for (Task task : group.tasks().subList(from, group.tasks().size())) {
                if (!isPlaced.test(task)) {
                    endAt(end.applyAsDouble(task));
                    return;
                }
            }
        }
    }

    private void addRests(LabelState label) {
        for (AgentState agent : label.agents()) {
            if (agent.resting()) {
                // One that was tried in this pass begins a new rest.
                endAt(
                        farm.isAhead(agent.restsUntil())
                                ? agent.restsUntil()
                                : farm.now() + farm.policy().halfLifeSeconds());
            }
        }
    }
}
