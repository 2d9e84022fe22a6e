package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * A column of a table of totals.
 *
 * @param key its heading in a file
 */
public record Measure(String title, String key, ToDoubleFunction<Totals> value, DoubleFunction<String> words) {
    public static final List<Measure> ALL = List.of(
            new Measure("builds", "builds", Totals::builds, Numbers::count),
            new Measure(
                    "mean time to result",
                    "meanTimeToResult",
                    sum -> sum.results().mean(),
                    Numbers::duration),
            new Measure("95% within", "p95TimeToResult", sum -> sum.results().p95(), Numbers::duration),
            new Measure("tasks", "tasks", Totals::tasks, Numbers::count),
            new Measure("mean wait", "meanWait", sum -> sum.waits().mean(), Numbers::duration),
            new Measure("95% wait", "p95Wait", sum -> sum.waits().p95(), Numbers::duration),
            new Measure("longest wait", "maxWait", sum -> sum.waits().longest(), Numbers::duration),
            new Measure("waits unknown", "unknownWaits", Totals::unknownWaits, Numbers::count),
            new Measure("executor-hours", "executorHours", sum -> sum.executorSeconds() / 3600, Numbers::ratio));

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
