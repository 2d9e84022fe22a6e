package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.SupersededTasks;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Under {@link BuildOrder#SHORTEST}, each build's place: when it began, plus twice the predicted seconds of its waiting
 * tasks. A build is so passed only by those that begin within that time, and cannot starve. Starts in a pass change nothing.
 */
final class Deadlines {
    private static final double TIMES_THE_WORK = 2;

    /** A superseded build then goes behind a day's pushes, and still cannot starve. */
    private static final double SUPERSEDED_SECONDS = 24 * 3600;

    private final Farm farm;
    private final SupersededTasks superseded;
    private final Map<String, Double> workByBuild = new HashMap<>();

    Deadlines(Farm farm) {
        this.farm = farm;
        this.superseded = new SupersededTasks(farm.snapshot(), farm.nesting());
    }

    /** Under any other buildOrder, turns go by submission. */
    boolean apply() {
        return buildOrder() == BuildOrder.SHORTEST;
    }

    BuildOrder buildOrder() {
        return farm.policy().buildOrder();
    }

    /** The turn of each task of a block in this one's group, if no other task of its build waits. It is later for each younger build. */
    Function<Task, Turn> turnsOf(Work block, Task example) {
        if (!apply()) {
            return task -> new Turn(task, 0, 0);
        }
        double seconds = seconds(block);
        double work = seconds * ease(example);
        double after = secondsAllowed(example, work);
        return task -> new Turn(task, task.build().began() + after, seconds);
    }

    /** The same turn or a later one, given the other waiting tasks of its build. */
    Turn inItsBuild(Turn alone) {
        Task task = alone.task();
        List<Task> ofBuild =
                apply() && farm.waiting().hasParallelTasks() ? farm.waiting().ofBuild(task) : List.of();
        if (ofBuild.size() <= 1) {
            return alone;
        }
        double work = workByBuild.computeIfAbsent(task.build().id(), absent -> work(ofBuild));
        return new Turn(task, task.build().began() + secondsAllowed(task, work), alone.seconds());
    }

    private double secondsAllowed(Task task, double work) {
        return TIMES_THE_WORK * work + (superseded.goesLast(task) ? SUPERSEDED_SECONDS : 0);
    }

    private double work(List<Task> tasks) {
        double sum = 0;
        for (Task task : tasks) {
            sum += seconds(task) * ease(task);
        }
        return sum;
    }

    /**
     * From 1 for a light task to 0 for one that needs a whole agent. That one waits for an agent to drain once its turn has
     * come, and would wait twice.
     */
    private double ease(Task task) {
        int maxLoad = farm.agentsOf(task).maxLoad();
        double left =
                task.load() == 1 || maxLoad == Policy.UNLIMITED ? 1 : Math.max(0, 1 - (double) task.load() / maxLoad);
        return left * left * left * left;
    }

    private double seconds(Work task) {
        JobHistory jobs = farm.memory().jobs();
        Double predicted = jobs.checkedPrediction(task);
        return predicted == null ? jobs.meanSeconds() : predicted;
    }
}
