package io.jenkins.plugins.fairlane.engine.policy;

/** How builds of one team share its turn. */
public enum BuildOrder {
    FAIR,
    OLDEST
}
