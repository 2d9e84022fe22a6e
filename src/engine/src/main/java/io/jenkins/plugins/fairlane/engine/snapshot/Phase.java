package io.jenkins.plugins.fairlane.engine.snapshot;

/** What the controller as a whole is doing. */
public enum Phase {
    NORMAL,
    /** Builds are still coming back after a restart, so agents look emptier than they are. */
    RESUMING,
    /** Nothing new will be let start, so stopping a task would free room for nobody. */
    QUIETING_DOWN
}
