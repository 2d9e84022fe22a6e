package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** The columns of a table of totals. */
public enum Measure {
    BUILDS("builds", "builds", Totals::builds, Numbers::count),
    MEAN_TIME_TO_RESULT(
            "mean time to result",
            "meanTimeToResult",
            totals -> totals.results().mean(),
            Numbers::duration),
    P95_TIME_TO_RESULT(
            "95% within", "p95TimeToResult", totals -> totals.results().p95(), Numbers::duration),
    TASKS("tasks", "tasks", Totals::tasks, Numbers::count),
    MEAN_WAIT("mean wait", "meanWait", totals -> totals.waits().mean(), Numbers::duration),
    P95_WAIT("95% wait", "p95Wait", totals -> totals.waits().p95(), Numbers::duration),
    MAX_WAIT("longest wait", "maxWait", totals -> totals.waits().longest(), Numbers::duration),
    UNKNOWN_WAITS("waits unknown", "unknownWaits", Totals::unknownWaits, Numbers::count),
    EXECUTOR_HOURS("executor-hours", "executorHours", totals -> totals.executorSeconds() / 3600, Numbers::ratio);

    private final String title;
    private final String key;
    private final transient ToDoubleFunction<Totals> value;
    private final transient DoubleFunction<String> words;

    Measure(String title, String key, ToDoubleFunction<Totals> value, DoubleFunction<String> words) {
        this.title = title;
        this.key = key;
        this.value = value;
        this.words = words;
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
        return words.apply(amount);
    }

    public String change(Totals before, Totals after) {
        return Numbers.change(value.applyAsDouble(before), value.applyAsDouble(after));
    }
}
