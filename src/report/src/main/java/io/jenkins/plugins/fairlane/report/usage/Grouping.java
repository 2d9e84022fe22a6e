package io.jenkins.plugins.fairlane.report.usage;

/** What totals are shown by. Days that an earlier version stored have the first four, under these names. */
public enum Grouping {
    FARM,
    TEAM,
    LABEL,
    RESOURCE,
    POOL,
    TEAM_POOL,
    JOB,
    /** A team that has teams below it, together with them. */
    PARENT,
    /** One inside a team that is a top-level folder. */
    FOLDER;

    /** Whether it goes by who ran something, so that one job's missing builds concern only that job's groups. */
    boolean followsJobs() {
        return this != FARM && this != LABEL && this != RESOURCE && this != POOL;
    }

    /** A build's tasks may run in several pools, and which is not known until a policy is asked. */
    boolean hasBuilds() {
        return this != POOL && this != TEAM_POOL;
    }
}
