package io.jenkins.plugins.fairlane.engine.policy;

/** What becomes of the cores and the memory that tasks use. */
public enum Sizing {
    /** A task waits while its memory would not fit. */
    GUARD,
    /** It also waits while its CPUs would not. */
    PACK,
    /** Nothing is measured. */
    OFF
}
