package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.input.TypedTimes;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;

/**
 * A hold keeps the task waiting. It leaves out what the hold names, which may be a folder that the task has left.
 *
 * @param begun false for a drain before which the task would not end
 */
public record HoldReason(Hold hold, boolean begun) implements Reason {

    @Override
    public String wording() {
        String end = " until " + TypedTimes.spell(hold.until()) + " (" + hold.reason() + ")";
        if (!begun) {
            return "waits because it is not expected to end before " + hold.author()
                    + " drains agents that could take it, from " + TypedTimes.spell(hold.from()) + end
                    + "; the option estimate says how long it takes";
        }
        String what =
                switch (hold.kind()) {
                    case TEAM -> " has paused its team";
                    case JOB -> " has paused its job";
                    case LABEL -> " has paused agents that could take it";
                    case AGENTS -> " is draining agents that could take it";
                };
        return "waits because " + hold.author() + what + end;
    }

    @Override
    public Obstacle obstacle() {
        return hold.kind().closesAgents() ? Obstacle.AGENTS_ON_HOLD : Obstacle.ON_HOLD;
    }
}
