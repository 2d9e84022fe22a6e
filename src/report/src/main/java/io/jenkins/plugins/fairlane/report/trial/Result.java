package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a schedule: small, however many tasks there were.
 *
 * @param byFolder those inside the teams that are top-level folders
 * @param unstarted the first few tasks that its scheduler never let run
 * @param match null unless it replays a record on the farm that made it
 * @param comparable whether it may show a gain: it is a replay, and runs every task that the baseline runs
 * @param killsMore whether it is not comparable since it kills more for memory
 * @param extraCost what its agents cost more than the baseline's; not a number if that is not known
 */
public record Result(
        String name,
        Role role,
        Figures overall,
        Map<String, Figures> byTeam,
        Map<String, Figures> byFolder,
        Map<Integer, Figures> byPriority,
        Utilization use,
        List<Schedule.Unstarted> unstarted,
        @Nullable Match match,
        boolean comparable,
        boolean killsMore,
        double extraCost) {
    /** Whether it is a replay whose figures look better than they are, since it leaves work undone. */
    public boolean leavesWorkUndone() {
        return role != Role.RECORDED && !comparable;
    }

    public Figures ofTeam(String team) {
        return byTeam.getOrDefault(team, Figures.NONE);
    }

    public Figures ofFolder(String folder) {
        return byFolder.getOrDefault(folder, Figures.NONE);
    }

    public Figures ofPriority(int priority) {
        return byPriority.getOrDefault(priority, Figures.NONE);
    }
}
