package io.jenkins.plugins.fairlane.engine.policy;

/** When a running task on an agent gives way. */
public enum PreemptionPolicy {
    NEVER,
    ALWAYS,
    PRIORITY
}
