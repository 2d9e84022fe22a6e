package io.jenkins.plugins.fairlane.recording;

import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Entry;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.report.usage.Held;
import io.jenkins.plugins.fairlane.report.usage.LastDay;
import io.jenkins.plugins.fairlane.report.usage.Ledger;
import io.jenkins.plugins.fairlane.report.usage.Row;
import io.jenkins.plugins.fairlane.report.usage.Usage;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What the record comes to, for the Fairlane page and for Usage, and what it lacks, for What if too. */
@Restricted(NoExternalUse.class)
public final class RecordedUsage {
    private RecordedUsage() {}

    /** Under the policy in force. */
    public static Usage of(Days period, Audience audience) throws IOException {
        Archive archive = Recorder.get().upToDate();
        Policy policy = FairlaneSettings.get().policy();
        LocalDate today = Days.today();
        ClosedDays.Sum closed = archive.closedPartOf(period, today, policy);
        List<Row> rows = new ArrayList<>(closed.totals().rowsAfter(MoveLog.get().moves()));
        if (!period.to().isBefore(today.minusDays(1))) {
            rows.addAll(ledger(List.of(archive.recent)).rows(archive.open(today).and(period::include)));
        }
        List<Gap> gaps = MissingDays.of(archive, today);
        gaps.addAll(closed.gaps());
        DayTotals totals =
                new DayTotals(rows, SchedulerClock.get().now(), closed.totals().withoutJobs());
        return new Usage(period.from(), period.to(), totals, gaps, policy, audience);
    }

    /** It waits for no write of the record. */
    public static LastDay lastDay(Policy policy) {
        Archive archive = Recorder.get().archive;
        Ledger ledger = ledger(List.of(archive.recentRebuilt, archive.recent));
        return LastDay.of(ledger, policy, SchedulerClock.get().now());
    }

    /** Why a replay of these days lacks builds, in sentences. Days of which nothing is known are no part of it. */
    static List<String> caveats(Days period) throws IOException {
        Days kept = Recorder.get().kept();
        return Gap.sentences(MissingDays.of(Recorder.get().upToDate(), kept.to()).stream()
                .filter(gap -> gap.cause() != Gap.Cause.UNKNOWN)
                .flatMap(gap -> gap.within(kept.from(), kept.to()).stream())
                .flatMap(gap -> gap.within(period.from(), period.to()).stream())
                .toList());
    }

    /** The ids of the Pipelines and matrix builds that go on, perhaps between two tasks. They have no result yet. */
    static Set<String> buildsUnderWay() {
        Set<String> ids = new HashSet<>();
        for (Computer computer : Jenkins.get().getComputers()) {
            for (Executor executor : computer.getOneOffExecutors()) {
                Queue.Executable work = executor.getCurrentExecutable();
                // A Pipeline that has resumed is on its executor under a stand-in.
                if ((work == null || work instanceof Run<?, ?> ? work : work.getParentExecutable())
                        instanceof Run<?, ?> run) {
                    ids.add(run.getExternalizableId());
                }
            }
        }
        return ids;
    }

    /** What is unfinished is taken first, so that a task which ends meanwhile comes twice, rather than not at all. */
    private static Ledger ledger(List<RecentRuns> parts) {
        Set<String> underWay = buildsUnderWay();
        List<Entry> unfinished = unfinished();
        List<Entry> all = new ArrayList<>();
        parts.forEach(part -> all.addAll(part.copy()));
        all.addAll(unfinished);
        return new Ledger(all, underWay, MoveLog.get().moves());
    }

    private static List<Entry> unfinished() {
        Map<String, Held> held = new HashMap<>();
        Optional.ofNullable(Scheduler.get().report())
                .ifPresent(report -> report.snapshot()
                        .running()
                        .forEach(run -> held.put(run.task().id(), Recorder.heldBy(run))));
        Entries entries = new Entries();
        // The queue would list only what the current user may read, and it is the audience that decides what counts.
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            Objects.requireNonNull(system);
            return UnfinishedTasks.now().stream()
                    .map(run -> entries.of(run, held.get(run.id())))
                    .toList();
        }
    }
}
