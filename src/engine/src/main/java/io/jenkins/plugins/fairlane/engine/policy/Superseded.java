package io.jenkins.plugins.fairlane.engine.policy;

/** What becomes of a pull request's build once a newer revision has one. */
public enum Superseded {
    /** Its deadline moves a day later. */
    DELAY,
    CANCEL,
    KEEP
}
