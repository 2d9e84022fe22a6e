package io.jenkins.plugins.fairlane.engine.policy;

/** When a later task may pass a blocked one. */
public enum BackfillMethod {
    RESERVE,
    FLEXPRIO,
    NONE
}
