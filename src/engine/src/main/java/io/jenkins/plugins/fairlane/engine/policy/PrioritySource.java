package io.jenkins.plugins.fairlane.engine.policy;

/** Where a task's priority came from. */
public enum PrioritySource {
    STEP("withFairlane"),
    ANNOTATION("@Priority"),
    JOB("the job"),
    RULE("a rule"),
    UPSTREAM("the upstream build"),
    DEFAULT("the default");

    private final String wording;

    PrioritySource(String wording) {
        this.wording = wording;
    }

    /** Completes "priority 2, from ...". */
    public String wording() {
        return wording;
    }
}
