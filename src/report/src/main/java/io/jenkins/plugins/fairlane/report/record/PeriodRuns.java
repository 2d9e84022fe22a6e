package io.jenkins.plugins.fairlane.report.record;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;

/** Picks a period's runs from the record. As in the daily totals, each belongs to the day on which it ends. */
public final class PeriodRuns {
    private final Predicate<LocalDate> period;
    private final DoubleFunction<LocalDate> dayOf;
    private final int most;
    private final PriorityQueue<RecordedRun> inside =
            new PriorityQueue<>(Comparator.comparingDouble(RecordedRun::ended));
    private final List<RecordedRun> adjacent = new ArrayList<>();
    private long dropped;

    /** @param most how many to keep, which are the latest */
    public PeriodRuns(Predicate<LocalDate> period, DoubleFunction<LocalDate> dayOf, int most) {
        this.period = period;
        this.dayOf = dayOf;
        this.most = most;
    }

    public void add(RecordedRun run) {
        LocalDate day = dayOf.apply(run.ended());
        if (period.test(day)) {
            inside.add(run);
        } else if (!run.build().equals(run.id()) && (period.test(day.plusDays(1)) || period.test(day.minusDays(1)))) {
            adjacent.add(run);
        }
        if (inside.size() > most) {
            inside.remove();
            dropped++;
        }
    }

    public List<RecordedRun> inside() {
        return List.copyOf(inside);
    }

    /** Those of the days before and after it, whose builds may reach into it. */
    public List<RecordedRun> adjacent() {
        return List.copyOf(adjacent);
    }

    /** How many of the period's earliest did not fit. */
    public long dropped() {
        return dropped;
    }
}
