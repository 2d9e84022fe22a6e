package io.jenkins.plugins.fairlane.engine.demand;

/** How a waiting task stood before this plan. */
public enum Visibility {
    NEW,
    VISIBLE,
    PARKED
}
