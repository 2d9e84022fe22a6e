package io.jenkins.plugins.fairlane.engine.snapshot;

/** What the controller as a whole is doing. */
public enum Phase {
    NORMAL,
    /** Builds are still coming back after a restart, so agents look emptier than they are. */
    RESUMING,
    /** Jenkins starts only what running builds need to end, and no task is stopped for that. */
    QUIETING_DOWN
}
