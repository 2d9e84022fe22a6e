package io.jenkins.plugins.fairlane.sizing.view;

import io.jenkins.plugins.fairlane.report.html.Chart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Each block's figures from build to build. Blocks of one name in one build count as one, with the larger figures. */
@Restricted(NoExternalUse.class)
public final class Trend {
    private static final int MOST_LABELS = 5;

    private final List<Integer> numbers;
    private final Map<String, Block> blocks = new TreeMap<>();
    private final Palette palette;

    Trend(NavigableMap<Integer, List<BlockRow>> builds) {
        numbers = List.copyOf(builds.keySet());
        builds.forEach((number, rows) ->
                rows.forEach(row -> blocks.computeIfAbsent(row.name(), name -> new Block(name, new TreeMap<>()))
                        .builds()
                        .merge(number, new Figures(row.peakMemoryMb(), row.cpus(), row.killed()), Figures::max)));
        palette = Palette.of(builds.values().stream().flatMap(List::stream).toList());
    }

    public int builds() {
        return numbers.size();
    }

    public Palette palette() {
        return palette;
    }

    /** Those that have been killed come first, and then the largest. */
    public List<Block> blocks() {
        return blocks.values().stream()
                .sorted(Comparator.comparing((Block block) -> block.killedIn().isEmpty())
                        .thenComparingInt(block -> -block.highestMemoryMb()))
                .toList();
    }

    ChartPair charts(UnaryOperator<String> title) {
        int every = (numbers.size() + MOST_LABELS - 1) / MOST_LABELS;
        List<String> labels = IntStream.range(0, numbers.size())
                .mapToObj(at -> (numbers.size() - 1 - at) % every == 0 ? "#" + numbers.get(at) : "")
                .toList();
        return ChartPair.of(series(Figures::peakMemoryMb, title), series(Figures::cpus, title), labels);
    }

    private List<Chart.Series> series(ToDoubleFunction<Figures> figure, UnaryOperator<String> title) {
        List<Chart.Series> series = new ArrayList<>();
        for (String name : palette.names()) {
            List<Double> values = numbers.stream()
                    .map(blocks.get(name).builds()::get)
                    .map(figures -> figures == null ? Double.NaN : figure.applyAsDouble(figures))
                    .toList();
            series.add(new Chart.Series(title.apply(name), palette.colour(name), values, 1));
        }
        return series;
    }

    /** @param builds by number */
    public record Block(String name, NavigableMap<Integer, Figures> builds) {
        public Figures latest() {
            return builds.lastEntry().getValue();
        }

        public int highestMemoryMb() {
            return builds.values().stream()
                    .mapToInt(Figures::peakMemoryMb)
                    .max()
                    .orElse(0);
        }

        public List<Integer> killedIn() {
            return builds.keySet().stream()
                    .filter(number -> builds.get(number).killed())
                    .toList();
        }
    }

    public record Figures(int peakMemoryMb, double cpus, boolean killed) {
        Figures max(Figures other) {
            return new Figures(
                    Math.max(peakMemoryMb, other.peakMemoryMb), Math.max(cpus, other.cpus), killed || other.killed);
        }
    }
}
