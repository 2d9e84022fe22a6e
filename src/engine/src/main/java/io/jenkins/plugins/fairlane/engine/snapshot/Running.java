package io.jenkins.plugins.fairlane.engine.snapshot;

/**
 * A task that is starting or running.
 *
 * @param stoppable whether it could be stopped and run again cleanly just now, whatever its author allows
 * @param idle whether it holds its executor without using it
 */
public record Running(Task task, String agent, double started, boolean stoppable, boolean idle) {
    public Running(Task task, String agent, double started) {
        this(task, agent, started, true, false);
    }
}
