package io.jenkins.plugins.fairlane.engine.policy;

/** When a running task on an agent may be preempted. */
public enum PreemptionPolicy {
    NEVER,
    ALWAYS,
    PRIORITY
}
