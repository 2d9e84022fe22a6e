package io.jenkins.plugins.fairlane.status;

import hudson.model.queue.CauseOfBlockage;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import jenkins.model.BlockedBecauseOfBuildInProgress;
import org.jspecify.annotations.Nullable;

/**
 * Reasons as a build keeps them; each completes "This task ...". They lack the counts that change during a wait, and
 * other plugins' words, which may name a job that the build's readers must not see.
 */
final class WaitWords {
    static final String BLOCKED = "is blocked by Jenkins or another plugin";
    static final String RESTART = "waits while Jenkins restarts";
    static final String UNSEEN = "waits for a reason that Fairlane did not note";

    private static final String EARLIER_BUILD = "waits for an earlier build of its job to end";
    private static final int LONGEST = 300;

    private WaitWords() {}

    /** Null if the plan starts it. */
    static @Nullable String of(QueuePlace place, boolean enforced) {
        Reason reason = place.reason();
        if (!enforced) {
            return kept(Reason.LEFT_TO_JENKINS.wording());
        }
        if (reason instanceof CloudReason cloud && reason.obstacle() == Obstacle.BACKOFF) {
            return kept("waits for another try, since its agent has failed to start in cloud "
                    + cloud.cloud().name());
        }
        if (place.stall() != null) {
            return kept(place.stall().wording());
        }
        return reason == null ? null : kept(reason.steady().wording());
    }

    static String of(BlockedItem item) {
        CauseOfBlockage cause = item.cause();
        if (cause instanceof Blockage own) {
            return kept(own.reason().wording());
        }
        return cause instanceof BlockedBecauseOfBuildInProgress ? EARLIER_BUILD : BLOCKED;
    }

    /** A long queue shares its few texts. */
    private static String kept(String words) {
        boolean fits = words.codePointCount(0, words.length()) <= LONGEST;
        return (fits ? words : words.substring(0, words.offsetByCodePoints(0, LONGEST)) + "…").intern();
    }
}
