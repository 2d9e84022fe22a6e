package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.report.usage.Entry;
import io.jenkins.plugins.fairlane.report.usage.Ledger;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The runs of today and yesterday, in memory. Its monitor is held only to add or copy, since passes wait for it. */
final class RecentRuns {
    /** More than the files of the record take in two days. */
    private static final int MOST = 400_000;

    private final Entries entries = new Entries();
    private List<Entry> runs = new ArrayList<>();

    /** Returns false if there is no room for it. */
    boolean add(RecordLine line) {
        return entries.of(line).map(this::add).orElse(true);
    }

    /** Reads what an earlier session has written. A build of yesterday may have begun on the day before. */
    void load(RecordFiles files, LocalDate today) throws IOException {
        List<Entry> earlier = new ArrayList<>();
        files.read(
                new Days(today.minusDays(2), LocalDate.MAX),
                line -> entries.of(line).ifPresent(earlier::add));
        synchronized (this) {
            runs.addAll(0, earlier);
        }
    }

    /** Drops the builds that ended before yesterday. For one thread at a time, which alone loads and clears too. */
    void tidy(LocalDate today) {
        List<Entry> before = copy();
        Ledger ledger = new Ledger(before, Set.of(), MoveLog.get().moves());
        List<Entry> kept = new ArrayList<>(ledger.reaching(today.minusDays(1)));
        synchronized (this) {
            kept.addAll(runs.subList(before.size(), runs.size()));
            runs = kept;
        }
    }

    synchronized void clear() {
        runs.clear();
    }

    synchronized List<Entry> copy() {
        return new ArrayList<>(runs);
    }

    private synchronized boolean add(Entry run) {
        return runs.size() < MOST && runs.add(run);
    }
}
