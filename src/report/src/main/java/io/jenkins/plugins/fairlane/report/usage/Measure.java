package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.function.ToDoubleFunction;

/** A column of a table of totals. Files have them in this order, so a new one goes last. */
public enum Measure {
    BUILDS("builds", "builds", Kind.COUNT, Totals::builds),
    MEAN_RESULT(
            "mean time to result",
            "meanTimeToResult",
            Kind.TIME,
            sum -> sum.results().mean()),
    P95_RESULT("95% within", "p95TimeToResult", Kind.TIME, sum -> sum.results().p95()),
    TASKS("tasks", "tasks", Kind.COUNT, Totals::tasks),
    MEAN_WAIT("mean wait", "meanWait", Kind.TIME, sum -> sum.waits().mean()),
    P95_WAIT("95% wait", "p95Wait", Kind.TIME, sum -> sum.waits().p95()),
    LONGEST_WAIT("longest wait", "maxWait", Kind.TIME, sum -> sum.waits().longest()),
    UNKNOWN_WAITS("waits unknown", "unknownWaits", Kind.COUNT, Totals::unknownWaits),
    HOURS("executor-hours", "executorHours", Kind.AMOUNT, sum -> sum.executorSeconds() / 3600),
    COST("cost", "cost", Kind.AMOUNT, sum -> Double.NaN),
    TOTAL_WAIT("total wait", "totalWait", Kind.TIME, sum -> sum.waits().sum()),
    UNSTARTED("not started", "unstartedTasks", Kind.COUNT, Totals::unstarted);

    private final String title;
    private final Kind kind;
    private final ToDoubleFunction<Totals> ofTotals;

    /** Its heading in a file. */
    final String key;

    Measure(String title, String key, Kind kind, ToDoubleFunction<Totals> ofTotals) {
        this.title = title;
        this.key = key;
        this.kind = kind;
        this.ofTotals = ofTotals;
    }

    public String title() {
        return title;
    }

    /** Not a number if it is unknown, or says nothing of such a group. */
    double of(Figures figures) {
        if (!figures.by().hasBuilds() && compareTo(TASKS) < 0) {
            return Double.NaN;
        }
        return this == COST ? figures.cost() : ofTotals.applyAsDouble(figures.totals());
    }

    String text(Figures figures) {
        double amount = of(figures);
        if (Double.isNaN(amount)) {
            boolean unknown = this == COST
                    ? figures.gaps().containsKey(Gap.Cause.UNKNOWN_AGENTS)
                    : figures.totals().unknownWaits() > 0;
            return unknown ? "unknown" : "-";
        }
        return switch (kind) {
            case COUNT -> Numbers.count(amount);
            case TIME -> Numbers.duration(amount);
            case AMOUNT -> Numbers.ratio(amount);
        };
    }

    boolean isIncomplete(Figures figures) {
        return figures.isIncomplete(
                this == COST ? Figures.Part.COST : kind == Kind.TIME ? Figures.Part.TIMES : Figures.Part.ALL);
    }

    /** Whether it grows as its period goes on. */
    boolean addsUp() {
        return kind != Kind.TIME || this == TOTAL_WAIT;
    }

    private enum Kind {
        COUNT,
        TIME,
        AMOUNT
    }
}
