package io.jenkins.plugins.fairlane.recording;

import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** One walk through every job's past builds, which turns them into durations, the record and daily totals. It holds only a batch at a time. */
final class PastBuildScan {
    private static final Logger LOGGER = Logger.getLogger(PastBuildScan.class.getName());
    /** As many of a job's builds teach durations as the history keeps of a block. */
    private static final int BUILDS_FOR_DURATIONS = 8;

    private static final int BATCH = 10_000;
    private static final long SLICE_NANOS = 100_000_000;

    private final Archive archive;
    private final double until;
    private final BooleanSupplier goOn;
    private final LocalDate today = Days.today();
    private final JobHistory durations = new JobHistory();
    private final Map<LocalDate, List<RecordLine>> lines = new TreeMap<>();
    private final Map<LocalDate, DayTotals> totals = new TreeMap<>();
    private final AtomicInteger builds = new AtomicInteger();
    private final AtomicInteger unreadable = new AtomicInteger();
    private volatile int percent;
    private int unwritten;
    private long workingSince = System.nanoTime();

    /** @param until the record itself has what ended later */
    PastBuildScan(Archive archive, double until, BooleanSupplier goOn) {
        this.archive = archive;
        this.until = until;
        this.goOn = goOn;
    }

    /** The durations; empty if it was stopped. */
    Optional<JobHistory> run() throws IOException, InterruptedException {
        List<Job<?, ?>> jobs = new ArrayList<>();
        Jenkins.get().allItems(Job.class).forEach(jobs::add);
        for (int at = 0; at < jobs.size() && goOn.getAsBoolean(); at++) {
            scan(jobs.get(at));
            percent = 100 * (at + 1) / jobs.size();
        }
        if (!goOn.getAsBoolean()) {
            return Optional.empty();
        }
        write();
        return Optional.of(durations);
    }

    int builds() {
        return builds.get();
    }

    int unreadable() {
        return unreadable.get();
    }

    /** Of the jobs. */
    int percent() {
        return percent;
    }

    private void scan(Job<?, ?> job) throws IOException, InterruptedException {
        Deque<List<RecordedRun>> latest = new ArrayDeque<>();
        // Jenkins' own list leaves out what it cannot load, without a word.
        List<Integer> numbers = Stream.of(
                        Objects.requireNonNullElse(job.getBuildDir().list(), new String[0]))
                .filter(name -> name.matches("\\d{1,9}"))
                .map(Integer::valueOf)
                .sorted(Comparator.reverseOrder())
                .toList();
        LocalDate first = today.minusDays(TotalsFiles.DAYS);
        boolean recent = true;
        for (int at = 0; at < numbers.size() && (recent || at < BUILDS_FOR_DURATIONS) && goOn.getAsBoolean(); at++) {
            List<RecordedRun> runs = read(job, numbers.get(at));
            if (!runs.isEmpty()) {
                builds.incrementAndGet();
                recent = runs.stream().noneMatch(run -> Days.dayOf(run.ended()).isBefore(first));
                if (recent) {
                    add(runs);
                }
                if (latest.size() < BUILDS_FOR_DURATIONS
                        && runs.stream().anyMatch(run -> run.outcome() == Outcome.DONE)) {
                    latest.push(runs);
                }
            }
            rest();
        }
        latest.stream()
                .flatMap(List::stream)
                .filter(run -> run.outcome() == Outcome.DONE)
                .forEachOrdered(run -> durations.succeeded(run.job(), run.block(), run.seconds(), run.agent()));
    }

    private List<RecordedRun> read(Job<?, ?> job, int number) {
        try {
            Run<?, ?> build = job.getBuildByNumber(number);
            if (build == null) {
                throw new IOException("Jenkins cannot load it");
            }
            return build.isBuilding() || build.getStartTimeInMillis() / 1000.0 >= until
                    ? List.of()
                    : PastBuild.runsOf(build).stream()
                            .filter(run -> run.ended() < until)
                            .toList();
        } catch (IOException | RuntimeException | LinkageError failure) {
            LOGGER.info(() -> "Skipping " + job.getFullName() + " #" + number + ": " + failure);
            unreadable.incrementAndGet();
            return List.of();
        }
    }

    private void add(List<RecordedRun> runs) throws IOException {
        DayTotals.addBuild(
                runs,
                FairlaneSettings.get().policy(),
                time -> totals.computeIfAbsent(Days.dayOf(time), day -> new DayTotals()));
        for (RecordedRun run : runs) {
            LocalDate day = Days.dayOf(run.ended());
            if (archive.rebuilt.kept(today).include(day)) {
                lines.computeIfAbsent(day, first -> new ArrayList<>()).add(RecordLine.of(run));
            }
        }
        unwritten += runs.size();
        if (unwritten >= BATCH) {
            write();
        }
    }

    private void write() throws IOException {
        for (Map.Entry<LocalDate, List<RecordLine>> day : lines.entrySet()) {
            archive.rebuilt.append(day.getKey(), day.getValue());
        }
        for (Map.Entry<LocalDate, DayTotals> day : totals.entrySet()) {
            archive.rebuiltTotals.add(day.getKey(), day.getValue());
        }
        lines.clear();
        totals.clear();
        unwritten = 0;
    }

    /** It rests half as long as it has worked, so that a slow disk slows it and not the builds. */
    private void rest() throws InterruptedException {
        long worked = System.nanoTime() - workingSince;
        if (worked > SLICE_NANOS) {
            TimeUnit.NANOSECONDS.sleep(Math.min(worked / 2, 10 * SLICE_NANOS));
            workingSince = System.nanoTime();
        }
    }
}
