package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Under {@link BuildOrder#SHORTEST}, each build's place: when it began, plus twice the predicted seconds of its waiting
 * tasks. A build is so passed only by those that begin within that time, and cannot starve. Starts in a pass change nothing.
 */
final class Deadlines {
    private static final double TIMES_THE_WORK = 2;

    private final Farm farm;
    private @Nullable Map<String, double[]> workByBuild;

    Deadlines(Farm farm) {
        this.farm = farm;
    }

    Turn turnOf(Task task) {
        if (farm.policy().buildOrder() != BuildOrder.SHORTEST) {
            return new Turn(task, 0, 0);
        }
        if (workByBuild == null) {
            workByBuild = new HashMap<>(2 * farm.snapshot().waiting().size());
            for (Task waiting : farm.snapshot().waiting()) {
                workByBuild.computeIfAbsent(waiting.build().id(), absent -> new double[1])[0] +=
                        seconds(waiting) * ease(waiting);
            }
        }
        return new Turn(
                task,
                task.build().began()
                        + TIMES_THE_WORK * workByBuild.get(task.build().id())[0],
                seconds(task));
    }

    /**
     * From 1 for a light task to 0 for one that needs a whole agent. That one waits for an agent to drain once its turn has
     * come, and would wait twice.
     */
    private double ease(Task task) {
        int maxLoad = farm.label(task.label()).labelAgents().maxLoad();
        double left =
                task.load() == 1 || maxLoad == Policy.UNLIMITED ? 1 : Math.max(0, 1 - (double) task.load() / maxLoad);
        return left * left * left * left;
    }

    private double seconds(Task task) {
        JobHistory jobs = farm.memory().jobs();
        Double predicted = jobs.prediction(task);
        return predicted == null ? jobs.meanSeconds() : predicted;
    }
}
