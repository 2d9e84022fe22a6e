package io.jenkins.plugins.fairlane.report.trial;

/** What a row of a report stands for. */
public enum Role {
    /** What really happened. */
    RECORDED,
    /** The farm as it is, under the scheduler that changes are measured against. */
    AS_IS,
    /** Stock Jenkins on the farm as it is. Without a row that is AS_IS, changes are measured against this. */
    STOCK,
    /** Another policy or another farm. */
    CHANGE,
    /** Only in the tables. */
    BASELINE
}
