package io.jenkins.plugins.fairlane.report.usage;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs, put together into builds under their jobs' present names. The Fairlane page and Usage both count from this. */
public final class Ledger {
    private final List<Build> builds = new ArrayList<>();

    /**
     * @param entries in the order of their ends. One may come twice, as it ended and as if it were aborted now.
     * @param underWay the ids of the builds that go on, though they may have no task at the moment
     */
    public Ledger(List<Entry> entries, Set<String> underWay, Moves moves) {
        Map<Id, Build> latest = new HashMap<>();
        for (Entry entry : entries) {
            Id id = new Id(moves.follow(JobName.of(entry.job()), entry.ended()), entry.build());
            Build build = latest.get(id);
            Entry same = build == null ? null : build.tasks.get(entry.task());
            if (same != null && Double.compare(same.since(), entry.since()) == 0) {
                continue;
            }
            // A branch that is deleted and comes back counts its builds from 1 again.
            if (build == null || same != null) {
                build = new Build(id.job(), entry);
                latest.put(id, build);
                builds.add(build);
            }
            build.add(entry);
        }
        for (String id : underWay) {
            String job = id.substring(0, Math.max(0, id.lastIndexOf('#')));
            Optional.ofNullable(latest.get(new Id(JobName.of(job), Entry.numberOf(id))))
                    .ifPresent(build -> build.underWay = true);
        }
    }

    /** Tasks count on the day on which they end, and a build on that of its last. Equal keys are not merged. */
    public List<Row> rows(Predicate<LocalDate> days) {
        return rows(days, true);
    }

    /** The same for builds that are counted elsewhere. */
    public List<Row> rowsOfTasks(Predicate<LocalDate> days) {
        return rows(days, false);
    }

    private List<Row> rows(Predicate<LocalDate> days, boolean countsBuilds) {
        Map<Integer, Boolean> wanted = new HashMap<>();
        Function<Integer, Boolean> asking = day -> days.test(LocalDate.ofEpochDay(day));
        List<Row> rows = new ArrayList<>();
        for (Build build : builds) {
            for (Entry run : build.runs) {
                if (wanted.computeIfAbsent(run.day(), asking)) {
                    build.addRows(run, countsBuilds, rows);
                }
            }
        }
        return rows;
    }

    /** The runs of the builds that have one on that day or later. */
    public List<Entry> reaching(LocalDate day) {
        return builds.stream()
                .filter(build -> build.last.day() >= day.toEpochDay())
                .flatMap(build -> build.runs.stream())
                .toList();
    }

    List<Build> builds() {
        return builds;
    }

    private record Id(JobName job, int build) {}

    /** What is known of one build, or of an item that left the queue before it became one. */
    static final class Build {
        final JobName job;
        final List<Entry> runs = new ArrayList<>(2);

        /** Their last runs. */
        private final Map<Integer, Entry> tasks = new HashMap<>(4);

        private Entry last;
        private @Nullable TimeToResult span;
        private boolean inJenkins;
        private boolean underWay;

        private Build(JobName job, Entry first) {
            this.job = job;
            last = first;
        }

        double ended() {
            return last.ended();
        }

        OptionalDouble timeToResult() {
            return underWay || span == null ? OptionalDouble.empty() : span.seconds();
        }

        private void add(Entry run) {
            runs.add(run);
            if (run.isLast()) {
                tasks.put(run.task(), run);
                TimeToResult own = new TimeToResult(run.since(), run.ended(), run.outcome());
                span = span == null ? own : span.plus(own);
            }
            inJenkins = inJenkins || run.belongsToABuild();
            last = run.ended() >= last.ended() ? run : last;
        }

        /** The build itself shares the row of its last task, unless the others had other labels or resources. */
        private void addRows(Entry run, boolean countsBuilds, List<Row> rows) {
            Row.Key key = new Row.Key(
                    job,
                    List.of(run.label()),
                    run.held().resources(),
                    run.held().site());
            boolean counts = countsBuilds && run == last && inJenkins;
            boolean shares = counts && allAreLike(run);
            Distribution result = counts ? Distribution.of(timeToResult().orElse(Double.NaN)) : Distribution.EMPTY;
            double waited = run.waited();
            rows.add(new Row(
                    key,
                    new Totals(
                            shares ? 1 : 0,
                            run.isLast() ? 1 : 0,
                            shares ? result : Distribution.EMPTY,
                            Distribution.of(waited),
                            Distribution.toMillis(run.seconds()),
                            run.neverStarted() ? 1 : 0),
                    Double.isNaN(waited) ? WeekHours.NONE : WeekHours.of(run.hour(), waited)));
            if (counts && !shares) {
                Set<String> labels = new TreeSet<>();
                Set<String> resources = new TreeSet<>();
                for (Entry each : runs) {
                    labels.add(each.label());
                    resources.addAll(each.held().resources());
                }
                rows.add(new Row(
                        new Row.Key(job, List.copyOf(labels), List.copyOf(resources), null),
                        new Totals(1, 0, result, Distribution.EMPTY, 0, 0),
                        WeekHours.NONE));
            }
        }

        private boolean allAreLike(Entry run) {
            for (Entry other : runs) {
                if (!other.label().equals(run.label())
                        || !other.held().resources().equals(run.held().resources())) {
                    return false;
                }
            }
            return true;
        }
    }
}
