package io.jenkins.plugins.fairlane.recording;

import hudson.Util;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Entry;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.report.usage.Ledger;
import io.jenkins.plugins.fairlane.report.usage.Row;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jenkins.util.SystemProperties;

/** All that is kept of past tasks: the record and its daily totals, and the same for the builds from before it. */
final class Archive {
    final int days = SystemProperties.getInteger("io.jenkins.plugins.fairlane.recordDays", 7);

    final GapFile gaps = new GapFile(RecordFiles.home());
    final RecordFiles record = new RecordFiles(RecordFiles.home(), days, this::lost);
    final TotalsFiles totals = new TotalsFiles(record.folder);
    final RecentRuns recent = new RecentRuns();

    final RecordFiles rebuilt = new RecordFiles(record.folder.resolve("rebuilt"), days, this::lost);
    final GapFile rebuiltGaps = new GapFile(rebuilt.folder);
    final TotalsFiles rebuiltTotals = new TotalsFiles(rebuilt.folder);

    /** For the Fairlane page alone, since their totals are stored as they are read. */
    final RecentRuns recentRebuilt = new RecentRuns();

    private final ClosedDays closed = new ClosedDays();
    private boolean loaded;

    /** The earliest time that the record or its totals cover; infinity if they are empty. */
    double beginning() throws IOException {
        DoubleSummaryStatistics times = new DoubleSummaryStatistics();
        totals.days().forEach(day -> times.accept(Days.startOf(day)));
        for (LocalDate first : record.days().stream().limit(1).toList()) {
            record.read(new Days(first, first), entry -> times.accept(entry.time()));
        }
        return times.getMin();
    }

    void lost(LocalDate day) {
        gaps.add(new Gap(Gap.Cause.LOST, day, day));
    }

    /** Once, and before this session adds to the record. */
    synchronized void load(LocalDate today) throws IOException {
        if (!loaded && days > 0) {
            loaded = true;
            recent.load(record, today);
            recentRebuilt.load(rebuilt, today);
        }
    }

    /** Adds a day up once the next is over too, since a build may go on past midnight. Call it before the record drops old days. */
    synchronized void close(LocalDate today, Policy policy) {
        recent.tidy(today);
        recentRebuilt.tidy(today);
        if (days == 0) {
            return;
        }
        try {
            for (LocalDate day : toBeAddedUp(today)) {
                addUp(day).ifPresent(sum -> totals.add(day, sum, policy));
            }
            totals.prune(today);
            rebuiltTotals.prune(today);
            rebuilt.prune(today);
        } catch (IOException failure) {
            StoredFile.report(record.folder, "could not be tidied (" + failure + ")");
        }
    }

    /** Returns whether all of it was written. */
    boolean addRebuilt(Map<LocalDate, List<RecordLine>> lines, Map<LocalDate, List<Row>> rows) {
        lines.forEach((day, own) -> {
            if (!day.isBefore(Days.today().minusDays(2))) {
                own.forEach(recentRebuilt::add);
            }
        });
        double now = SchedulerClock.get().now();
        Policy policy = FairlaneSettings.get().policy();
        return lines.entrySet().stream().allMatch(day -> rebuilt.append(day.getKey(), day.getValue()))
                && rows.entrySet().stream()
                        .allMatch(day -> rebuiltTotals.add(day.getKey(), DayTotals.of(day.getValue(), now), policy));
    }

    /** Returns whether nothing is left of what was read from past builds. */
    synchronized boolean clearRebuilt() {
        recentRebuilt.clear();
        try {
            if (Files.exists(rebuilt.folder)) {
                Util.deleteRecursive(rebuilt.folder.toFile());
            }
            return true;
        } catch (IOException failure) {
            StoredFile.report(rebuilt.folder, "could not be deleted (" + failure + ")");
            return false;
        } finally {
            rebuiltGaps.forget();
        }
    }

    /** Which days' figures come from the recent runs. Only a clock that was set back gives one of them stored totals. */
    Predicate<LocalDate> open(LocalDate today) throws IOException {
        Set<LocalDate> stored = Set.copyOf(totals.days());
        return day -> days > 0 && !day.isBefore(today.minusDays(1)) && !stored.contains(day);
    }

    /** All of a period that is not {@link #open}. */
    ClosedDays.Sum closedPartOf(Days period, LocalDate today, Policy policy) throws IOException {
        Set<LocalDate> recorded = totals.daysWritten();
        recorded.removeIf(open(today).and(Set.copyOf(record.days())::contains));
        recorded.addAll(toBeAddedUp(today));
        List<ClosedDays.Source> sources = Stream.concat(
                        recorded.stream().filter(period::include).map(day -> ClosedDays.Source.of(totals, day)),
                        rebuiltTotals.daysWritten().stream()
                                .filter(period::include)
                                .map(day -> ClosedDays.Source.of(rebuiltTotals, day)))
                .toList();
        return closed.sum(
                sources,
                source -> source.files() == totals
                        ? totals.read(source.day()).or(() -> addUp(source.day()))
                        : rebuiltTotals.read(source.day()),
                policy);
    }

    private List<LocalDate> toBeAddedUp(LocalDate today) throws IOException {
        List<LocalDate> stored = totals.days();
        return record.days().stream()
                .filter(day -> day.isBefore(today.minusDays(1)) && !stored.contains(day))
                .toList();
    }

    /** With the days around it, where its builds may begin and end. Empty if the record does not have it. */
    private Optional<DayTotals> addUp(LocalDate day) {
        if (Files.notExists(record.fileOf(day))) {
            return Optional.empty();
        }
        Entries entries = new Entries();
        List<Entry> runs = new ArrayList<>();
        try {
            record.read(
                    new Days(day.minusDays(1), day.plusDays(1)),
                    line -> entries.of(line).ifPresent(runs::add));
        } catch (IOException failure) {
            StoredFile.report(record.folder, "could not be read (" + failure + ")");
            return Optional.empty();
        }
        double now = SchedulerClock.get().now();
        Ledger ledger = new Ledger(runs, Set.of(), MoveLog.get().moves());
        return Optional.of(DayTotals.of(ledger.rows(day::equals), now));
    }
}
