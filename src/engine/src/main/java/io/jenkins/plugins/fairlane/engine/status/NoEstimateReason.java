package io.jenkins.plugins.fairlane.engine.status;

/** Why a task has no expected start. */
public enum NoEstimateReason {
    UNKNOWN_DURATION("it waits for a task whose duration is not known"),
    TOO_FAR_BACK("it is too far back in the queue"),
    NO_AGENT("no agent can take it at present"),
    TIMES_OUT("it is not expected to start within its maxWaitSeconds"),
    NOT_SCHEDULING("Jenkins is starting or shutting down"),
    NEVER("it cannot start unless something is changed");

    private final String wording;

    NoEstimateReason(String wording) {
        this.wording = wording;
    }

    /** Completes "There is no expected start, because ...". */
    public String wording() {
        return wording;
    }
}
