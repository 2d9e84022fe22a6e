package io.jenkins.plugins.fairlane.report.usage;

/** What totals are shown by. Days that an earlier version stored have the first four, under these names. */
public enum Grouping {
    FARM,
    TEAM,
    LABEL,
    RESOURCE,
    POOL,
    TEAM_POOL,
    JOB;

    /** A build's tasks may run in several pools, and which is not known until a policy is asked. */
    boolean hasBuilds() {
        return this != POOL && this != TEAM_POOL;
    }
}
