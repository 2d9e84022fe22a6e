package io.jenkins.plugins.fairlane.report.usage;

import java.util.List;
import java.util.Objects;

/**
 * What one group of tasks came to. The plugin stores it under these names, and in this order.
 *
 * @param results the times to result of the builds that had such a task, where every wait of the build is known
 * @param waits those that are known
 * @param executorSeconds preempted runs among them
 * @param unstarted those of the tasks that were cancelled in the queue, or still wait
 */
public record Totals(
        long builds, long tasks, Distribution results, Distribution waits, double executorSeconds, long unstarted) {
    public Totals {
        Objects.requireNonNull(results);
        Objects.requireNonNull(waits);
    }

    static Totals sum(List<Totals> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        long builds = 0;
        long tasks = 0;
        double seconds = 0;
        long unstarted = 0;
        for (Totals part : parts) {
            builds += part.builds;
            tasks += part.tasks;
            seconds += part.executorSeconds;
            unstarted += part.unstarted;
        }
        return new Totals(
                builds,
                tasks,
                Distribution.sum(parts, Totals::results),
                Distribution.sum(parts, Totals::waits),
                Distribution.toMillis(seconds),
                unstarted);
    }

    public long unknownWaits() {
        return tasks - waits.count();
    }
}
