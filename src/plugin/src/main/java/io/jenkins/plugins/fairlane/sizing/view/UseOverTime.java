package io.jenkins.plugins.fairlane.sizing.view;

import io.jenkins.plugins.fairlane.report.html.Chart;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Puts a build's blocks on one axis of equal steps. A step has its mean CPUs, and the memory of its fullest moment, so
 * that blocks which follow each other are not added up.
 */
final class UseOverTime {
    private static final int STEPS = 60;

    private final Palette palette;
    private final long firstMillis;
    private final List<Change> changes = new ArrayList<>();

    /** By colour, with the blocks that have none last, and then by step. */
    private final double[][] memory;

    private final double[][] cpus;
    private final double[] fullest = new double[STEPS];
    private final double seconds;

    UseOverTime(List<MeasuredBlock> blocks, Palette palette) {
        this.palette = palette;
        firstMillis = blocks.stream()
                .mapToLong(block -> block.started().toEpochMilli())
                .min()
                .orElse(0);
        blocks.forEach(this::addChangesOf);
        changes.sort(Comparator.comparingDouble(Change::time));
        seconds = Math.max(1, changes.stream().mapToDouble(Change::time).max().orElse(0));
        int colours = Math.max(
                palette.names().size(),
                1 + changes.stream().mapToInt(Change::colour).max().orElse(0));
        memory = new double[colours][STEPS];
        cpus = new double[colours][STEPS];
        double[] memoryNow = new double[colours];
        double[] cpusNow = new double[colours];
        double since = 0;
        for (Change change : changes) {
            hold(since, change.time(), memoryNow, cpusNow);
            since = change.time();
            memoryNow[change.colour()] += change.memoryMb();
            cpusNow[change.colour()] += change.cpus();
        }
    }

    ChartPair charts(UnaryOperator<String> title) {
        return ChartPair.of(
                series(memory, title),
                series(cpus, title),
                List.of("0s", Numbers.duration(seconds / 2), Numbers.duration(seconds)));
    }

    /** One that has kept no series stands at its peak and its mean throughout. */
    private void addChangesOf(MeasuredBlock block) {
        int colour = palette.names().indexOf(block.name());
        colour = colour < 0 ? palette.names().size() : colour;
        List<MeasuredBlock.Point> points = block.series();
        points = points.isEmpty() ? List.of(new MeasuredBlock.Point(0, block.peakMemoryMb(), block.cpus())) : points;
        double start = (block.started().toEpochMilli() - firstMillis) / 1000.0;
        double from = 0;
        for (int at = 0; at < points.size(); at++) {
            MeasuredBlock.Point point = points.get(at);
            // Points have whole seconds, so one may end as it begins. Its peak must still be seen.
            double until = Math.max(
                    from + 0.001,
                    at == points.size() - 1 ? block.seconds() : Math.min(point.second(), block.seconds()));
            changes.add(new Change(start + from, colour, point.memoryMb(), point.cpus()));
            changes.add(new Change(start + until, colour, -point.memoryMb(), -point.cpus()));
            from = until;
        }
    }

    private void hold(double from, double until, double[] memoryNow, double[] cpusNow) {
        double step = seconds / STEPS;
        double total = DoubleStream.of(memoryNow).sum();
        for (int at = (int) (from / step); at < STEPS && at * step < until; at++) {
            double part = (Math.min(until, (at + 1) * step) - Math.max(from, at * step)) / step;
            boolean fuller = part > 1e-9 && total > fullest[at];
            for (int colour = 0; colour < memoryNow.length; colour++) {
                cpus[colour][at] += part * cpusNow[colour];
                memory[colour][at] = fuller ? memoryNow[colour] : memory[colour][at];
            }
            fullest[at] = fuller ? total : fullest[at];
        }
    }

    private List<Chart.Series> series(double[][] byColour, UnaryOperator<String> title) {
        List<Chart.Series> series = new ArrayList<>();
        for (int colour = 0; colour < byColour.length; colour++) {
            // What has been added and taken away again leaves an error of rounding.
            List<Double> values = DoubleStream.of(byColour[colour])
                    .mapToObj(value -> Math.round(1000 * value) / 1000.0)
                    .toList();
            if (colour < palette.names().size()) {
                String name = palette.names().get(colour);
                series.add(new Chart.Series(title.apply(name), palette.colour(name), values, 1));
            } else {
                series.add(new Chart.Series("(other)", Palette.OTHER, values, 1));
            }
        }
        return series;
    }

    /** @param time in seconds since the first block began */
    private record Change(double time, int colour, int memoryMb, double cpus) {}
}
