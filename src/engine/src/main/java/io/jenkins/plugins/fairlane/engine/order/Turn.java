package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/**
 * A task whose turn has come.
 *
 * @param overtaker whether it has stepped back once, to compete with the other tasks that can only overtake
 * @param work its predicted load-seconds, by which overtakers compete
 */
public record Turn(Task task, boolean overtaker, double work) implements Comparable<Turn> {
    static Turn first(Task task) {
        return new Turn(task, false, 0);
    }

    @Override
    public int compareTo(Turn other) {
        int order = Boolean.compare(overtaker, other.overtaker);
        order = order != 0 ? order : Double.compare(work, other.work);
        return order != 0 ? order : Task.BY_SUBMISSION.compare(task, other.task);
    }
}
