package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Each team's and folder's use, waits and builds in the last 24 hours.
 *
 * @param periods of equal length, which cover what is known of that time, oldest first. The last is under way.
 */
public record LastDay(List<Period> periods, List<Finished> builds) {
    private static final int MINUTE = 60;
    private static final int DAY_IN_MINUTES = 24 * 60;
    private static final int FEWEST_COLUMNS = 12;
    private static final int MOST_COLUMNS = 48;

    public static LastDay of(Ledger ledger, Policy policy, double now) {
        double dayAgo = now - DAY_IN_MINUTES * MINUTE;
        List<Ledger.Build> recent = ledger.builds().stream()
                .filter(build -> build.ended() >= dayAgo)
                .toList();
        double first = recent.stream()
                .flatMap(build -> build.runs.stream())
                .mapToDouble(Entry::started)
                .reduce(now, Math::min);
        Columns columns = new Columns(first, now);
        List<Finished> builds = new ArrayList<>();
        Map<JobName, TeamFolder> folders = new HashMap<>();
        Map<TeamFolder, TeamFolder> shared = new HashMap<>();
        for (Ledger.Build build : recent) {
            TeamFolder folder = folders.computeIfAbsent(
                    build.job, job -> shared.computeIfAbsent(folderOf(job, policy), same -> same));
            build.runs.forEach(run -> columns.add(folder, run));
            build.timeToResult().ifPresent(seconds -> builds.add(new Finished(folder, seconds)));
        }
        return new LastDay(columns.periods, builds);
    }

    /** What is gone is in no folder, since one that others may read could bear that name now. */
    private static TeamFolder folderOf(JobName job, Policy policy) {
        return job.gone() ? new TeamFolder(job.teamUnder(policy), null) : job.folderUnder(policy);
    }

    /** @param waitSeconds the sum of the waits that ended, or go on now */
    public record Tally(double loadSeconds, double waitSeconds, int waits) {
        public Tally plus(Tally other) {
            return new Tally(loadSeconds + other.loadSeconds, waitSeconds + other.waitSeconds, waits + other.waits);
        }
    }

    /** One column of a chart. */
    public record Period(double seconds, Map<TeamFolder, Tally> byFolder) {
        public Map<String, Tally> byTeam() {
            Map<String, Tally> byTeam = new HashMap<>();
            byFolder.forEach((folder, tally) -> byTeam.merge(folder.team(), tally, Tally::plus));
            return byTeam;
        }
    }

    /** A build that has come to a result, and its time to result. */
    public record Finished(TeamFolder folder, double seconds) {
        public String team() {
            return folder.team();
        }
    }

    /** Whole minutes wide. */
    private static final class Columns {
        private final List<Period> periods = new ArrayList<>();
        private final double width;
        private final double start;
        private final double now;

        Columns(double first, double now) {
            this.now = now;
            double end = Math.floor(now / MINUTE) + 1;
            double known = Math.min(DAY_IN_MINUTES, end - Math.floor(first / MINUTE));
            double minutes = Math.ceil(known / MOST_COLUMNS);
            int count = Math.max(FEWEST_COLUMNS, (int) Math.ceil(known / minutes));
            width = minutes * MINUTE;
            start = end * MINUTE - count * width;
            for (int at = 0; at < count; at++) {
                periods.add(new Period(Math.min(width, now - start - at * width), new HashMap<>()));
            }
        }

        void add(TeamFolder folder, Entry run) {
            for (int at = Math.max(0, columnOf(run.started())); at <= columnOf(run.ended()); at++) {
                double from = start + at * width;
                double seconds = Math.min(Math.min(run.ended(), now), from + width) - Math.max(run.started(), from);
                if (seconds > 0) {
                    add(at, folder, new Tally(run.held().load() * seconds, 0, 0));
                }
            }
            if (run.started() >= start && !Double.isNaN(run.waited())) {
                add(columnOf(run.started()), folder, new Tally(0, run.waited(), 1));
            }
        }

        private void add(int column, TeamFolder folder, Tally tally) {
            periods.get(column).byFolder().merge(folder, tally, Tally::plus);
        }

        private int columnOf(double time) {
            return (int) Math.min(periods.size() - 1, Math.floor((time - start) / width));
        }
    }
}
