package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Under {@link BuildOrder#SHORTEST}, each build's place: when it began, plus twice the predicted seconds of its waiting
 * tasks. A build is so passed only by those that begin within that time, and cannot starve. Starts in a pass change nothing.
 */
final class Deadlines {
    private static final double TIMES_THE_WORK = 2;

    private final Farm farm;
    private @Nullable Map<String, Work> byBuild;

    Deadlines(Farm farm) {
        this.farm = farm;
    }

    Turn turnOf(Task task) {
        if (farm.policy().buildOrder() != BuildOrder.SHORTEST) {
            return new Turn(task, 0, 0);
        }
        double seconds = seconds(task);
        Work ofBuild = byBuild().get(task.build().id());
        double work = ofBuild == null ? seconds * ease(task) : ofBuild.seconds();
        return new Turn(task, task.build().began() + TIMES_THE_WORK * work, seconds);
    }

    /** Leaves out builds whose only waiting task is the one that they began with, which in many queues is all. */
    private Map<String, Work> byBuild() {
        if (byBuild == null) {
            byBuild = new HashMap<>();
            List<Task> waiting = farm.snapshot().waiting();
            for (Task task : waiting) {
                if (task.sequence() != task.build().sequence()) {
                    byBuild.computeIfAbsent(task.build().id(), absent -> new Work());
                }
            }
            for (Task task : byBuild.isEmpty() ? List.<Task>of() : waiting) {
                Work work = byBuild.get(task.build().id());
                if (work != null) {
                    work.tasks.add(task);
                }
            }
        }
        return byBuild;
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
        Double predicted = jobs.checkedPrediction(task);
        return predicted == null ? jobs.meanSeconds() : predicted;
    }

    /** One build's waiting tasks. Most builds are never ranked, so the sum is left until it is needed. */
    private final class Work {
        private final List<Task> tasks = new ArrayList<>(2);
        private double sum;

        double seconds() {
            tasks.forEach(task -> sum += Deadlines.this.seconds(task) * ease(task));
            tasks.clear();
            return sum;
        }
    }
}
