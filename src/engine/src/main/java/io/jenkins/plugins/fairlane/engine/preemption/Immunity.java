package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import org.jspecify.annotations.Nullable;

/** Why a task that has opted in gives way to nobody, on an agent where preemption is on. */
public enum Immunity {
    GAVE_WAY("has already given way as often as maxPreemptions allows"),
    ONE_SHOT("runs on an agent that will take no other task"),
    AWAITS_NESTED("waits for a nested node block or another build, which would be aborted"),
    AWAITED("is the only running task of a block that holds an executor and waits for it"),
    /** Whoever made the snapshot knows more. */
    UNSTOPPABLE("cannot be stopped cleanly just now");

    private final String wording;

    Immunity(String wording) {
        this.wording = wording;
    }

    /** Null if it could give way, has not opted in, or is giving way already. */
    public static @Nullable Immunity of(Occupant occupant, Host host, Farm farm) {
        if (!PreemptionRule.isEligible(occupant, host, farm)) {
            return null;
        }
        Immunity own = PreemptionRule.immunity(occupant, host, farm);
        return own == null && PreemptionRule.emptiesBlock(occupant.task(), 1, farm) ? AWAITED : own;
    }

    /** Continues "This task". */
    public String wording() {
        return wording;
    }
}
