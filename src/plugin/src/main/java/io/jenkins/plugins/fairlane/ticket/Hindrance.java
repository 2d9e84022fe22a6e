package io.jenkins.plugins.fairlane.ticket;

import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Why a running task could not be stopped and run again without harm. The words name no other job. */
@Restricted(NoExternalUse.class)
public enum Hindrance {
    NO_BUILD_STEP("is not in a build step of a freestyle build, nor in a Pipeline's node block"),
    NOT_WRAPPED("cannot be repeated: steps.node started it, or it began before preemption was turned on"),
    BETWEEN_STEPS("is just beginning or ending"),
    LEAVING("is already leaving its executor"),
    FAILING("has met an error or an abort, which a repeat would hide"),
    UNSTABLE("is already unstable or has failed, which a repeat would hide"),
    PAUSED("belongs to a paused build"),
    UNRESPONSIVE("belongs to a Pipeline that did not answer in time"),
    CATCHING("is inside catchError or warnError, which would mark the build as not built"),
    AWAITING("waits for a nested node block or another build, which would be aborted"),
    MILESTONE("belongs to a build that has passed a milestone, which cannot be passed twice and lets newer builds"
            + " cancel it"),
    TIMEOUT("has a timeout around its node step, which would run on while it waited"),
    LOCK("has a lock around its node step, which it would keep from others while it waited"),
    AWAITED("is waited for by another build, which would see it fail"),
    UPLOAD("has a file parameter, which a new build would not get"),
    DISABLED("belongs to a disabled job, which would not build again");

    private final String wording;

    Hindrance(String wording) {
        this.wording = wording;
    }

    /** Continues "This task". */
    public String wording() {
        return wording;
    }
}
