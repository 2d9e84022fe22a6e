package io.jenkins.plugins.fairlane.engine.policy;

/** Whether plans are carried out, only shown, or not made at all. */
public enum Mode {
    ENFORCE,
    OBSERVE,
    OFF
}
