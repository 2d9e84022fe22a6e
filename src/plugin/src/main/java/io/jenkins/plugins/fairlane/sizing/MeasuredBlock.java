package io.jenkins.plugins.fairlane.sizing;

import io.jenkins.plugins.fairlane.ticket.Measured;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What one block, or a freestyle build, used. It is no record, since XStream cannot load those; its fields' names are stored. */
@Restricted(NoExternalUse.class)
public final class MeasuredBlock {
    private final String task;
    private final String name;
    private final String agent;
    private final long startedMillis;
    private final double seconds;
    private final double cpuSeconds;
    private final int peakMemoryMb;
    private final boolean whole;
    private final boolean killed;

    /** Each point as "second:memory:hundredths of a CPU", with spaces between them. */
    private final @Nullable String series;

    public MeasuredBlock(
            String task,
            String name,
            String agent,
            Instant started,
            Measured used,
            boolean killed,
            List<Point> series) {
        this.task = task;
        this.name = name;
        this.agent = agent;
        this.startedMillis = started.toEpochMilli();
        this.seconds = Math.round(100 * used.seconds()) / 100.0;
        this.cpuSeconds = Math.round(100 * used.cpuSeconds()) / 100.0;
        this.peakMemoryMb = used.peakMemoryMb();
        this.whole = used.whole();
        this.killed = killed;
        this.series = series.isEmpty()
                ? null
                : series.stream()
                        .map(point -> point.second() + ":" + point.memoryMb() + ":" + Math.round(100 * point.cpus()))
                        .collect(Collectors.joining(" "));
    }

    /** Its task's id, which a block that ran again after a preemption has twice. */
    public String task() {
        return task;
    }

    /** The stages and branches around it; empty for a freestyle build, and a matrix configuration's name for that. */
    public String name() {
        return name;
    }

    public String agent() {
        return agent;
    }

    /** When the measuring began. */
    public Instant started() {
        return Instant.ofEpochMilli(startedMillis);
    }

    public double seconds() {
        return seconds;
    }

    public double cpuSeconds() {
        return cpuSeconds;
    }

    /** CPU time over wall time. */
    public double cpus() {
        return used().cpus();
    }

    public int peakMemoryMb() {
        return peakMemoryMb;
    }

    /** False if a part of its run is missing, as after a restart. */
    public boolean whole() {
        return whole;
    }

    /** Whether it failed after one of its processes had been killed for memory. */
    public boolean killed() {
        return killed;
    }

    /** In order. Empty if its agent did not answer at its end, if its build has many larger blocks, or if damaged. */
    public List<Point> series() {
        List<Point> points = new ArrayList<>();
        for (String point : Objects.requireNonNullElse(series, "").split(" ")) {
            if (!point.matches("\\d{1,9}:\\d{1,9}:\\d{1,9}")) {
                return List.of();
            }
            String[] parts = point.split(":");
            points.add(new Point(
                    Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]) / 100.0));
        }
        return points;
    }

    boolean hasSeries() {
        return series != null;
    }

    MeasuredBlock withoutSeries() {
        return new MeasuredBlock(task, name, agent, started(), used(), killed, List.of());
    }

    private Measured used() {
        return new Measured(seconds, cpuSeconds, peakMemoryMb, whole, killed);
    }

    /** The most memory and the mean CPUs from the point before, or from the start, until this second of the block. */
    public record Point(int second, int memoryMb, double cpus) {}
}
