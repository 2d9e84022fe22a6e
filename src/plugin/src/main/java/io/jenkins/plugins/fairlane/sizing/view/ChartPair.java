package io.jenkins.plugins.fairlane.sizing.view;

import io.jenkins.plugins.fairlane.report.html.Chart;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Memory and CPU side by side, over the same times and in the same colours. */
@Restricted(NoExternalUse.class)
public record ChartPair(Chart memory, Chart cpus) {
    static ChartPair of(List<Chart.Series> memory, List<Chart.Series> cpus, List<String> times) {
        return new ChartPair(
                new Chart("Peak memory", memory, times, unitFor(memory, 16), Numbers::memory),
                new Chart("Mean CPUs", cpus, times, unitFor(cpus, 0.5), Numbers::cpus));
    }

    public List<Chart> both() {
        return List.of(memory, cpus);
    }

    /** A power of two, so that the marks are round in MB and in GB. */
    private static double unitFor(List<Chart.Series> series, double least) {
        double most = series.stream()
                .flatMap(one -> one.values().stream())
                .filter(value -> !value.isNaN())
                .reduce(0.0, Math::max);
        return Math.max(least, Math.scalb(0.5, Math.getExponent(most)));
    }
}
