package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/** A build's maxAgents and a team's maxExecutors. */
public final class Caps {
    private Caps() {}

    /** The cap that the task would exceed, given the executors that its build and its team hold. */
    public static @Nullable Reason reached(Task task, int ofBuild, int ofTeam) {
        if (exceeds(task, ofBuild, task.spec().maxAgents())) {
            return new Reason.BuildCap(task.spec().maxAgents());
        }
        Team team = task.team();
        return exceeds(task, ofTeam, team.maxExecutors()) ? new Reason.TeamCap(team.name(), team.maxExecutors()) : null;
    }

    /** A task that needs more executors than the whole cap may still run alone, or it would wait for ever. */
    private static boolean exceeds(Task task, int held, int cap) {
        return held > 0 && (long) held + task.executors() > cap;
    }
}
