package io.jenkins.plugins.fairlane.engine.policy;

/** Whether an agent serves several builds at once. */
public enum Allocation {
    SHARED,
    EXCLUSIVE
}
