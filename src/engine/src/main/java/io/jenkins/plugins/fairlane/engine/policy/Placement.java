package io.jenkins.plugins.fairlane.engine.policy;

/** Whether a build's tasks gather on few agents or spread over many. */
public enum Placement {
    DEEP,
    WIDE
}
