package io.jenkins.plugins.fairlane.benchmark;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** A shared host changes its speed within seconds, so the farms take short turns, and only turns of one round are compared. */
final class PassTimes {
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final int ROUNDS = 61;

    /** The first finds the processor's caches filled by another farm. */
    private static final int PASSES_PER_TURN = 5;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final List<Map<BusyFarm, Double>> rounds = new ArrayList<>();

    PassTimes(List<BusyFarm> farms) {
        long warm = System.nanoTime() + WARM_UP.toNanos();
        while (rounds.size() < ROUNDS) {
            Map<BusyFarm, Double> round = new IdentityHashMap<>();
            farms.forEach(farm -> round.put(
                    farm, median(DoubleStream.generate(() -> pass(farm)).limit(PASSES_PER_TURN))));
            if (System.nanoTime() > warm) {
                rounds.add(round);
            }
        }
    }

    double millis(BusyFarm farm) {
        return median(rounds.stream().mapToDouble(round -> round.get(farm)));
    }

    double ratio(BusyFarm farm, BusyFarm against) {
        return median(rounds.stream().mapToDouble(round -> round.get(farm) / round.get(against)));
    }

    private static double pass(BusyFarm farm) {
        long began = THREADS.getCurrentThreadCpuTime();
        if (farm.pass().starts().isEmpty()) {
            throw new IllegalStateException("a pass beside idle executors started nothing");
        }
        return (THREADS.getCurrentThreadCpuTime() - began) / 1e6;
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}
