package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What really ran side by side on one machine, by the runs' mean CPUs and peak memory. */
final class RecordedMachine {
    private final Size size;
    private final NavigableMap<Double, Moment> moments = new TreeMap<>();

    RecordedMachine(Size size) {
        this.size = size;
    }

    /** As in a replay, a run uses its CPUs until its own work is done, and its memory until it ends. */
    void add(RecordedRun run, Size used, double workDone, boolean killed) {
        int unharmed = killed ? 0 : used.memoryMb();
        at(run.started()).add(used.cpus(), used.memoryMb(), unharmed);
        at(workDone).add(-used.cpus(), 0, 0);
        at(Math.max(run.started(), run.ended())).add(0, -used.memoryMb(), -unharmed);
    }

    /** Turns each moment's changes into what holds from then on. Once, after the last run is added. */
    void sumUp() {
        Map.Entry<Double, Moment> previous = null;
        for (Map.Entry<Double, Moment> next : moments.entrySet()) {
            if (previous != null) {
                Moment before = previous.getValue();
                double pace = size.cpus() > 0 && before.cpus > size.cpus() ? size.cpus() / before.cpus : 1;
                next.getValue().add(before.cpus, before.memoryMb, before.unharmedMb);
                next.getValue().slowedSoFar = before.slowedSoFar + (1 - pace) * (next.getKey() - previous.getKey());
            }
            previous = next;
        }
    }

    /** The seconds that a replay's crowding takes from a run which does its work between these two times. */
    double slowedBetween(double started, double workDone) {
        return at(workDone).slowedSoFar - at(started).slowedSoFar;
    }

    long mostMemoryMbDuring(RecordedRun run) {
        return moments.subMap(run.started(), Math.max(run.started(), run.ended())).values().stream()
                .mapToLong(moment -> moment.memoryMb)
                .max()
                .orElse(0);
    }

    /** The largest sum of the peaks of runs that were not killed. */
    long mostUnharmedMb() {
        return moments.values().stream()
                .mapToLong(moment -> moment.unharmedMb)
                .max()
                .orElse(0);
    }

    private Moment at(double time) {
        return moments.computeIfAbsent(time, first -> new Moment());
    }

    private static final class Moment {
        private double cpus;
        private long memoryMb;
        private long unharmedMb;
        private double slowedSoFar;

        void add(double moreCpus, long moreMb, long moreUnharmedMb) {
            cpus += moreCpus;
            memoryMb += moreMb;
            unharmedMb += moreUnharmedMb;
        }
    }
}
