package io.jenkins.plugins.fairlane.engine.policy;

/** What a job of a multibranch project builds. An ordinary branch is none of these. */
public enum BranchKind {
    PULL_REQUEST,
    PRIMARY,
    TAG
}
