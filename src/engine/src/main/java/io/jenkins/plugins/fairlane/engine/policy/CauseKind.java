package io.jenkins.plugins.fairlane.engine.policy;

/** What caused a build, as rules name it. */
public enum CauseKind {
    USER,
    TIMER,
    SCM,
    UPSTREAM
}
