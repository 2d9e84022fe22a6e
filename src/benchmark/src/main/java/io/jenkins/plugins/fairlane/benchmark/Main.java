package io.jenkins.plugins.fairlane.benchmark;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Prints one row for each target of the engine, and exits with 1 if any is missed. */
public final class Main {
    private static final int MOST_GROWTH = 15;
    private static final int MOST_SURCHARGE = 2;
    private static final int MOST_MEGABYTES = 20;
    private static final String ROW = "%-76s  %-32s  %-16s  %s%n";

    private Main() {}

    public static void main(String[] arguments) {
        System.out.printf(ROW, "situation", "measured", "target", "");
        boolean passesHold = measurePasses();
        double megabytes = FullMemory.retainedMegabytes();
        boolean heapHolds = row(
                "engine: heap retained at every cap, 10,000 jobs and 1,000 agents",
                String.format(Locale.ROOT, "%.1f MB", megabytes),
                "under " + MOST_MEGABYTES + " MB",
                megabytes < MOST_MEGABYTES);
        System.exit(passesHold && heapHolds ? 0 : 1);
    }

    private static boolean measurePasses() {
        Map<Situation, BusyFarm> farms = new EnumMap<>(Situation.class);
        EnumSet.allOf(Situation.class).forEach(situation -> farms.put(situation, new BusyFarm(situation, 1000)));
        BusyFarm large = farms.get(Situation.PLAIN);
        BusyFarm small = new BusyFarm(Situation.PLAIN, 100);
        PassTimes times = new PassTimes(
                Stream.concat(Stream.of(small), farms.values().stream()).toList());
        double growth = times.ratio(large, small);
        boolean allHold = row(
                "engine: one pass at 1,000 agents and 10,000 waiting, against a tenth",
                String.format(
                        Locale.ROOT, "%.1f times (%.2f ms, %.2f ms)", growth, times.millis(large), times.millis(small)),
                "at most " + MOST_GROWTH + " times",
                growth <= MOST_GROWTH);
        for (Situation situation : EnumSet.complementOf(EnumSet.of(Situation.PLAIN))) {
            BusyFarm farm = farms.get(situation);
            double surcharge = times.ratio(farm, large);
            String measured = String.format(Locale.ROOT, "%.1f times (%.2f ms)", surcharge, times.millis(farm));
            String wording = "engine: that pass" + situation.wording + ", against without";
            if (situation == Situation.PREEMPTION || situation == Situation.OWNERS) {
                allHold &= row(wording, measured, "at most " + MOST_SURCHARGE + " times", surcharge <= MOST_SURCHARGE);
            } else {
                System.out.printf(ROW, wording, measured, "none", "");
            }
        }
        return allHold;
    }

    private static boolean row(String situation, String measured, String target, boolean holds) {
        System.out.printf(ROW, situation, measured, target, holds ? "holds" : "missed");
        return holds;
    }
}
