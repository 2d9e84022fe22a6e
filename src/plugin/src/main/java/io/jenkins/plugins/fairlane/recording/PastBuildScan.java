package io.jenkins.plugins.fairlane.recording;

import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.history.BlockHistory;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.Entry;
import io.jenkins.plugins.fairlane.report.usage.Held;
import io.jenkins.plugins.fairlane.report.usage.Ledger;
import io.jenkins.plugins.fairlane.report.usage.Moves;
import io.jenkins.plugins.fairlane.report.usage.Row;
import io.jenkins.plugins.fairlane.settings.Views;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One walk through every job's past builds of a period, which turns them into the record and daily totals. The first
 * also learns durations. It holds only a batch at a time, and stores with each how far it has come.
 */
final class PastBuildScan {
    private static final Logger LOGGER = Logger.getLogger(PastBuildScan.class.getName());

    private static final int BATCH = 10_000;
    private static final long BATCH_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long SLICE_NANOS = 100_000_000;
    private static final int DONE = 0;

    private final Archive archive;
    private final RebuildState begun;
    final RebuildState.Scan scan;
    private final BooleanSupplier goOn;
    private final Predicate<RebuildState> store;
    private final LocalDate today = Days.today();
    private final List<Run<?, ?>> running = PastBuild.running();
    private final Map<LocalDate, List<RecordLine>> lines = new TreeMap<>();
    private final Map<LocalDate, List<Row>> totals = new TreeMap<>();
    private final Entries entries = new Entries();
    private final AtomicInteger builds;
    private final AtomicInteger unreadable;
    private JobHistory durations = new JobHistory();
    private boolean leavesOlder;
    private volatile int percent;
    private int unwritten;
    private long workingSince = System.nanoTime();
    private long writtenAt = System.nanoTime();

    /** @param store saves a state, and says whether it could */
    PastBuildScan(Archive archive, RebuildState begun, BooleanSupplier goOn, Predicate<RebuildState> store)
            throws IOException {

        this.archive = archive;
        this.begun = begun;
        this.scan = Objects.requireNonNull(begun.scan());
        this.goOn = goOn;
        this.store = store;
        builds = new AtomicInteger(begun.builds());
        unreadable = new AtomicInteger(begun.unreadable());
        leavesOlder = scan.leavesOlder();
        begun.unchecked(archive.rebuiltGaps).ifPresent(archive.rebuiltGaps::add);
    }

    /** Goes on until it is through or must stop. Returns false if what it has read cannot be written. */
    boolean run() throws InterruptedException {
        Set<String> known = Scheduler.get().freeze().memory().get().jobs().stream()
                .map(SavedMemory.Job::name)
                .collect(Collectors.toSet());
        List<Job<?, ?>> jobs = Views.allJobs();
        for (int at = 0; at < jobs.size(); at++) {
            Job<?, ?> job = jobs.get(at);
            if (!read(job, isFirst() && !known.contains(job.getFullName()))) {
                return false;
            }
            if (!goOn.getAsBoolean()) {
                return write(false);
            }
            percent = 100 * (at + 1) / jobs.size();
        }
        return write(true);
    }

    String progress() {
        return "Fairlane is reading past builds, and is " + percent + "% through the jobs. "
                + RebuildState.counts(builds.get(), unreadable.get());
    }

    private boolean isFirst() {
        return begun.unreadBefore() == null;
    }

    /** Newest first. Returns false if a batch cannot be written. */
    private boolean read(Job<?, ?> job, boolean learns) throws InterruptedException {
        JobScan own = new JobScan(job, learns);
        List<Integer> numbers = own.needs(0) ? numbersOf(job) : List.of();
        for (int at = 0; at < numbers.size() && own.needs(at); at++) {
            if (!goOn.getAsBoolean()) {
                return true;
            }
            own.read(numbers.get(at));
            if ((unwritten >= BATCH || System.nanoTime() - writtenAt > BATCH_NANOS) && !write(false)) {
                return false;
            }
            rest();
        }
        own.ended();
        scan.reached().put(job.getFullName(), DONE);
        own.latest.forEach(this::learn);
        return true;
    }

    private static List<Integer> numbersOf(Job<?, ?> job) {
        return Stream.of(Objects.requireNonNullElse(job.getBuildDir().list(), new String[0]))
                .filter(name -> name.matches("[1-9]\\d{0,8}"))
                .map(Integer::valueOf)
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** @param whole otherwise the record has the build's later tasks, and counts it with the last of them */
    private void add(List<RecordedRun> runs, boolean whole) {
        builds.incrementAndGet();
        List<Entry> counted = new ArrayList<>();
        Set<LocalDate> days = new HashSet<>();
        for (RecordedRun run : runs) {
            Held held = Entries.guessed(run);
            counted.add(entries.of(run, held));
            LocalDate day = Days.dayOf(run.ended());
            days.add(day);
            if (archive.rebuilt.kept(today).include(day)) {
                lines.computeIfAbsent(day, first -> new ArrayList<>())
                        .add(RecordLine.of(run).holding(held));
            }
        }
        Ledger build = new Ledger(counted, Set.of(), new Moves(List.of()));
        days.forEach(day -> totals.computeIfAbsent(day, first -> new ArrayList<>())
                .addAll(whole ? build.rows(day::equals) : build.rowsOfTasks(day::equals)));
        unwritten += runs.size();
    }

    private void learn(List<RecordedRun> runs) {
        runs.stream()
                .filter(run -> run.outcome() == Outcome.DONE)
                .forEachOrdered(run -> durations.succeeded(run.job(), run.block(), run.seconds(), run.agent()));
    }

    private boolean write(boolean through) {
        JobHistory learned = durations;
        durations = new JobHistory();
        Scheduler.get().post(memory -> memory.jobs().adopt(learned));
        StateWriter.requestPass();

        RebuildState.Scan sofar = new RebuildState.Scan(scan.from(), scan.reached(), leavesOlder, false);
        // While a batch is written, a crash would leave it half done.
        RebuildState.Scan writing = new RebuildState.Scan(scan.from(), scan.reached(), leavesOlder, true);
        Double left = leavesOlder ? Double.valueOf(scan.from()) : null;
        RebuildState state = new RebuildState(
                begun.until(),
                builds.get(),
                unreadable.get(),
                through ? left : begun.unreadBefore(),
                through ? null : sofar);
        // Its file also tells that the builds were checked.
        if (builds.get() + unreadable.get() > 0) {
            archive.rebuiltGaps.save();
        } else {
            archive.rebuiltGaps.saveChanges();
        }
        boolean written = (unwritten == 0 || store.test(state.with(writing)) && archive.addRebuilt(lines, totals))
                && store.test(state);
        lines.clear();
        totals.clear();
        unwritten = 0;
        writtenAt = System.nanoTime();
        return written;
    }

    /** It rests half as long as it has worked, so that a slow disk slows it and not the builds. */
    private void rest() throws InterruptedException {
        long worked = System.nanoTime() - workingSince;
        if (worked > SLICE_NANOS) {
            TimeUnit.NANOSECONDS.sleep(Math.min(worked / 2, 10 * SLICE_NANOS));
            workingSince = System.nanoTime();
        }
    }

    /** One job's part. Builds that were read before a restart are read again only if their durations have been lost. */
    private final class JobScan {
        private final Job<?, ?> job;
        private final boolean learns;
        private final Deque<List<RecordedRun>> latest = new ArrayDeque<>();
        private final MissingBuilds missing;
        private int reached;

        /** A later scan passes over the builds of the first, and so over those that it found unreadable. */
        private boolean pastFirst;

        JobScan(Job<?, ?> job, boolean learns) {
            this.job = job;
            this.learns = learns;
            missing = new MissingBuilds(job, begun.unreadUntil(), archive.rebuiltGaps);
            reached = scan.reached().getOrDefault(job.getFullName(), Integer.MAX_VALUE);
            pastFirst = isFirst() || reached != Integer.MAX_VALUE;
        }

        /** @param newer how many builds come before the one in question */
        boolean needs(int newer) {
            return reached != DONE || learns && newer < BlockHistory.LATEST_KEPT;
        }

        void read(int number) {
            try {
                Optional<PastBuild> build =
                        number < reached || teaches() ? PastBuild.find(job, number, running) : Optional.empty();
                boolean wanted = number < reached;
                if (build.isPresent()) {
                    take(build.get(), number);
                }
                if (wanted && build.isPresent()) {
                    missing.found(number, build.get().began());
                } else if (!wanted || number == job.getNextBuildNumber() - 1) {
                    missing.passed(number);
                }
            } catch (Exception | LinkageError failure) {
                missing.unreadable(number);
                if (number < reached && pastFirst) {
                    LOGGER.info(() -> "Skipping " + job.getFullName() + " #" + number + ": " + failure);
                    unreadable.incrementAndGet();
                }
            }
            if (pastFirst) {
                reached = Math.min(reached, number);
                scan.reached().put(job.getFullName(), reached);
            }
        }

        /** It has no further build, or the next is too old. */
        void ended() {
            missing.ended(reached != DONE);
        }

        private void take(PastBuild build, int number) throws Exception {
            if (build.began() >= begun.unreadUntil()) {
                return;
            }
            pastFirst = true;
            if (number < reached && build.began() < scan.from()) {
                leavesOlder |= build.began() >= Days.startOf(today.minusDays(TotalsFiles.DAYS));
                reached = DONE;
            }
            List<RecordedRun> all = number < reached || teaches() ? build.runs().call() : List.of();
            List<RecordedRun> runs =
                    all.stream().filter(run -> run.ended() < begun.until()).toList();
            if (number < reached && !runs.isEmpty()) {
                String id = runs.get(0).build();
                add(
                        runs,
                        runs.size() == all.size()
                                && running.stream().noneMatch(run -> id.equals(run.getExternalizableId())));
            }
            if (teaches() && runs.stream().anyMatch(run -> run.outcome() == Outcome.DONE)) {
                latest.push(runs);
            }
        }

        private boolean teaches() {
            return learns && latest.size() < BlockHistory.LATEST_KEPT;
        }
    }
}
