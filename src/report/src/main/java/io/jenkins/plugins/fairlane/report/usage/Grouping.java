package io.jenkins.plugins.fairlane.report.usage;

/** What totals are kept by. The plugin stores these names. */
public enum Grouping {
    FARM,
    TEAM,
    LABEL,
    RESOURCE
}
