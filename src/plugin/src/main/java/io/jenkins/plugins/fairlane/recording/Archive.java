package io.jenkins.plugins.fairlane.recording;

import hudson.Util;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import jenkins.model.Jenkins;
import jenkins.util.SystemProperties;

/** All that is kept of past tasks: the record and its daily totals, and the same for the builds from before it. */
final class Archive {
    final int days = SystemProperties.getInteger("io.jenkins.plugins.fairlane.recordDays", 7);
    final RecordFiles record =
            new RecordFiles(Jenkins.get().getRootDir().toPath().resolve(RecordFiles.FOLDER), days);
    final RecordFiles rebuilt = new RecordFiles(record.folder.resolve("rebuilt"), days);
    final TotalsFiles rebuiltTotals = new TotalsFiles(rebuilt.folder);
    private final TotalsFiles totals = new TotalsFiles(record.folder);

    /** The earliest time that the record or its totals cover; infinity if they are empty. */
    double beginning() throws IOException {
        DoubleSummaryStatistics times = new DoubleSummaryStatistics();
        totals.days().forEach(day -> times.accept(Days.startOf(day)));
        for (LocalDate first : record.days().stream().limit(1).toList()) {
            record.read(new Days(first, first), entry -> times.accept(entry.time()));
        }
        return times.getMin();
    }

    /** Adds a day up once the next is over too, since a build may go on past midnight. Call it before the record drops old days. */
    synchronized void close(LocalDate today, Policy policy) {
        try {
            addUp(new Days(LocalDate.MIN, today.minusDays(2)), policy).forEach(totals::add);
            totals.prune(today);
            rebuiltTotals.prune(today);
            rebuilt.prune(today);
        } catch (IOException failure) {
            StoredFile.report(record.folder, "could not be tidied (" + failure + ")");
        }
    }

    /** Returns whether all of it was written. */
    boolean addRebuilt(Map<LocalDate, List<RecordLine>> lines, Map<LocalDate, DayTotals> sums) {
        return lines.entrySet().stream().allMatch(day -> rebuilt.append(day.getKey(), day.getValue()))
                && sums.entrySet().stream().allMatch(day -> rebuiltTotals.add(day.getKey(), day.getValue()));
    }

    /** Returns whether nothing is left of what was read from past builds. */
    boolean clearRebuilt() {
        try {
            if (Files.exists(rebuilt.folder)) {
                Util.deleteRecursive(rebuilt.folder.toFile());
            }
            return true;
        } catch (IOException failure) {
            StoredFile.report(rebuilt.folder, "could not be deleted (" + failure + ")");
            return false;
        }
    }

    /** @param unreadable is told of each day that is left out */
    synchronized DayTotals totals(Days period, Policy policy, Consumer<LocalDate> unreadable) throws IOException {
        DayTotals sum = new DayTotals();
        Set<LocalDate> lost = totals.addTo(sum, period);
        Map<LocalDate, DayTotals> open = addUp(period, policy);
        open.values().forEach(day -> sum.addAll(day.groups()));
        lost.removeAll(open.keySet());
        lost.addAll(rebuiltTotals.addTo(sum, period));
        lost.forEach(unreadable);
        return sum;
    }

    /** Those days of the record that have no totals yet. It reads them twice, so as to hold only the builds that are under way. */
    private Map<LocalDate, DayTotals> addUp(Days period, Policy policy) throws IOException {
        NavigableMap<LocalDate, DayTotals> open = new TreeMap<>();
        record.days().stream().filter(period::include).forEach(day -> open.put(day, new DayTotals()));
        totals.days().forEach(open::remove);
        if (open.isEmpty()) {
            return open;
        }
        Days around = new Days(open.firstKey().minusDays(1), open.lastKey().plusDays(1));
        Map<String, Integer> sizes = new HashMap<>();
        readRuns(around, run -> sizes.merge(run.build(), 1, Integer::sum));
        Map<String, List<RecordedRun>> builds = new HashMap<>();
        readRuns(around, run -> {
            List<RecordedRun> own = builds.computeIfAbsent(run.build(), build -> new ArrayList<>());
            own.add(run);
            if (own.size() == sizes.getOrDefault(run.build(), 0)) {
                DayTotals.addBuild(
                        builds.remove(run.build()),
                        policy,
                        time -> Objects.requireNonNullElseGet(open.get(Days.dayOf(time)), DayTotals::new));
            }
        });
        return open;
    }

    private void readRuns(Days period, Consumer<RecordedRun> reader) throws IOException {
        record.read(period, entry -> Optional.ofNullable(entry.run()).ifPresent(reader));
    }
}
