package io.jenkins.plugins.fairlane.engine.plan;

/** How a run of a task ended. After the last two, the task runs again. */
public enum Outcome {
    DONE,
    FAILED,
    /** Stopped from outside, which says nothing about the agent or about how long the task takes. */
    ABORTED,
    PREEMPTED,
    LOST;

    public boolean runsAgain() {
        return this == PREEMPTED || this == LOST;
    }
}
