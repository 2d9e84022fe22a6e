package io.jenkins.plugins.fairlane.sizing.agent;

import java.util.ArrayList;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A task's use over time. Its points begin a second apart, and merge in pairs whenever there would be too many. */
@Restricted(NoExternalUse.class)
public final class Series {
    public static final int MOST_POINTS = 120;

    private final int[] memoryMb = new int[MOST_POINTS];
    private final double[] cpuSeconds = new double[MOST_POINTS];
    private int step = 1;
    private double until;

    Series() {}

    /** What was used from the call before until this second. */
    void add(double second, int memory, double cpu) {
        while (second > (double) step * MOST_POINTS) {
            halve();
        }
        int last = Math.max(0, (int) Math.ceil(second / step) - 1);
        for (int at = Math.min(last, (int) (until / step)); at <= last; at++) {
            double overlap = Math.min(second, (at + 1.0) * step) - Math.max(until, (double) at * step);
            memoryMb[at] = Math.max(memoryMb[at], memory);
            cpuSeconds[at] += second > until ? cpu * overlap / (second - until) : cpu;
        }
        until = second;
    }

    List<Reading.Point> points() {
        List<Reading.Point> points = new ArrayList<>();
        for (int at = 0; (double) at * step < until; at++) {
            int second = Math.min((at + 1) * step, (int) Math.ceil(until));
            points.add(new Reading.Point(second, memoryMb[at], cpuSeconds[at]));
        }
        return points;
    }

    private void halve() {
        for (int at = 0; at < MOST_POINTS; at++) {
            boolean used = at < MOST_POINTS / 2;
            memoryMb[at] = used ? Math.max(memoryMb[2 * at], memoryMb[2 * at + 1]) : 0;
            cpuSeconds[at] = used ? cpuSeconds[2 * at] + cpuSeconds[2 * at + 1] : 0;
        }
        step *= 2;
    }
}
