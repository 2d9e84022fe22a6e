package io.jenkins.plugins.fairlane.benchmark;

import java.util.EnumSet;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints one row for each target of the engine, and exits with 1 if any is missed. */
public final class Main {
    private static final int MOST_GROWTH = 15;
    private static final int MOST_SURCHARGE = 2;
    private static final int MOST_MEGABYTES = 20;
    private static final String ROW = "%-76s  %-32s  %-16s  %s%n";

    private Main() {}

    public static void main(String[] arguments) throws RunnerException {
        System.out.printf(ROW, "situation", "measured", "target", "");
        double small = passMillis(Situation.PLAIN, 100);
        double large = passMillis(Situation.PLAIN, 1000);
        boolean allHold = row(
                "engine: one pass at 1,000 agents and 10,000 waiting, against a tenth",
                String.format(Locale.ROOT, "%.1f times (%.2f ms, %.2f ms)", large / small, large, small),
                "at most " + MOST_GROWTH + " times",
                large / small <= MOST_GROWTH);
        for (Situation situation : EnumSet.complementOf(EnumSet.of(Situation.PLAIN))) {
            double millis = passMillis(situation, 1000);
            String measured = String.format(Locale.ROOT, "%.1f times (%.2f ms)", millis / large, millis);
            String wording = "engine: that pass" + situation.wording + ", against without";
            if (situation == Situation.PREEMPTION || situation == Situation.OWNERS) {
                allHold &= row(
                        wording, measured, "at most " + MOST_SURCHARGE + " times", millis / large <= MOST_SURCHARGE);
            } else {
                System.out.printf(ROW, wording, measured, "none", "");
            }
        }
        double megabytes = FullMemory.retainedMegabytes();
        allHold &= row(
                "engine: heap retained at every cap, 10,000 jobs and 1,000 agents",
                String.format(Locale.ROOT, "%.1f MB", megabytes),
                "under " + MOST_MEGABYTES + " MB",
                megabytes < MOST_MEGABYTES);
        System.exit(allHold ? 0 : 1);
    }

    private static double passMillis(Situation situation, int agents) throws RunnerException {
        RunResult result = new Runner(new OptionsBuilder()
                        .include(PassBenchmark.class.getName())
                        .param("situation", situation.name())
                        .param("agents", String.valueOf(agents))
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .runSingle();
        return result.getPrimaryResult().getStatistics().getPercentile(50);
    }

    private static boolean row(String situation, String measured, String target, boolean holds) {
        System.out.printf(ROW, situation, measured, target, holds ? "holds" : "missed");
        return holds;
    }
}
