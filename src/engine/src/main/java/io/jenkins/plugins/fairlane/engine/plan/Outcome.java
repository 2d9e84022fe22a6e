package io.jenkins.plugins.fairlane.engine.plan;

/** How a run of a task ended. After the last two, the task runs again. */
public enum Outcome {
    DONE,
    FAILED,
    /** Failed, because it was killed for lack of memory. */
    KILLED,
    /** Stopped from outside, which says nothing about the agent or about how long the task takes. */
    ABORTED,
    PREEMPTED,
    LOST;

    public boolean failed() {
        return this == FAILED || this == KILLED;
    }

    public boolean runsAgain() {
        return this == PREEMPTED || this == LOST;
    }
}
