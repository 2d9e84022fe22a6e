package io.jenkins.plugins.fairlane.engine.policy;

/** How builds of one team share its turn. */
public enum BuildOrder {
    /** The build that has the least work waiting, allowing for how long ago it began. */
    SHORTEST,
    FAIR,
    OLDEST
}
