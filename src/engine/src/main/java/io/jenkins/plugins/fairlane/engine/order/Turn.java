package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/**
 * The last steps of a task's {@link Rank}, which hold for a whole pass.
 *
 * @param deadline its build's; 0 unless the buildOrder is shortest, as are the seconds
 * @param seconds how long it is predicted to take
 */
public record Turn(Task task, double deadline, double seconds) implements Comparable<Turn> {
    @Override
    public int compareTo(Turn other) {
        // 6. The build with the earlier deadline, and its longest task first, since the build ends with that one.
        int order = Double.compare(deadline, other.deadline);
        order = order != 0 ? order : Double.compare(other.seconds, seconds);
        // 7. The earlier submission.
        return order != 0 ? order : Task.BY_SUBMISSION.compare(task, other.task);
    }
}
