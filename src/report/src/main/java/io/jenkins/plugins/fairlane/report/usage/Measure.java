package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.function.ToDoubleFunction;

/** The columns of a table of totals. */
public enum Measure {
    BUILDS("builds", "builds", Unit.COUNT, Totals::builds),
    MEAN_TIME_TO_RESULT(
            "mean time to result",
            "meanTimeToResult",
            Unit.SECONDS,
            totals -> totals.results().mean()),
    P95_TIME_TO_RESULT(
            "95% within",
            "p95TimeToResult", Unit.SECONDS, totals -> totals.results().p95()),
    TASKS("tasks", "tasks", Unit.COUNT, Totals::tasks),
    MEAN_WAIT("mean wait", "meanWait", Unit.SECONDS, totals -> totals.waits().mean()),
    P95_WAIT("95% wait", "p95Wait", Unit.SECONDS, totals -> totals.waits().p95()),
    MAX_WAIT("longest wait", "maxWait", Unit.SECONDS, totals -> totals.waits().longest()),
    UNKNOWN_WAITS("waits unknown", "unknownWaits", Unit.COUNT, Totals::unknownWaits),
    EXECUTOR_HOURS("executor-hours", "executorHours", Unit.HOURS, totals -> totals.executorSeconds() / 3600);

    private final String title;
    private final String key;
    private final Unit unit;
    private final transient ToDoubleFunction<Totals> value;

    Measure(String title, String key, Unit unit, ToDoubleFunction<Totals> value) {
        this.title = title;
        this.key = key;
        this.unit = unit;
        this.value = value;
    }

    public String title() {
        return title;
    }

    /** Its heading in a file. */
    public String key() {
        return key;
    }

    /** For a file: a plain number, or nothing if it is unknown. */
    public String plain(Totals totals) {
        double amount = value.applyAsDouble(totals);
        return Double.isNaN(amount) ? "" : Keys.plain(Math.round(1000 * amount) / 1000.0);
    }

    public String text(Totals totals) {
        double amount = value.applyAsDouble(totals);
        if (Double.isNaN(amount)) {
            return totals.tasks() == 0 ? "-" : "unknown";
        }
        return switch (unit) {
            case COUNT -> Numbers.count((long) amount);
            case SECONDS -> Numbers.duration(amount);
            case HOURS -> Numbers.ratio(amount);
        };
    }

    public String change(Totals before, Totals after) {
        return Numbers.change(value.applyAsDouble(before), value.applyAsDouble(after));
    }

    private enum Unit {
        COUNT,
        SECONDS,
        HOURS
    }
}
