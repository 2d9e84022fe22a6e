package io.jenkins.plugins.fairlane.sizing.view;

import static io.jenkins.plugins.fairlane.testing.StoredBlocks.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.fairlane.report.html.Chart;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlock;
import io.jenkins.plugins.fairlane.ticket.Measured;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UseOverTimeTest {
    @Test
    void shouldAddUpOnlyTheBlocksThatRanTogether() {
        MeasuredBlock first = block("first", 0, 1000, 1, false);
        assertThat(highest(first, block("beside", 0, 500, 2, false))).isEqualTo(1500);
        // The first ends within a step of the chart.
        assertThat(highest(first, flat("after", 100, 3000, 900))).isEqualTo(1000);
    }

    @Test
    void shouldKeepAShortPeakInALongBuild() {
        assertThat(highest(flat("long", 0, 36_000, 100), flat("short", 500, 0, 4000)))
                .isEqualTo(4100);
    }

    @Test
    void shouldKeepAllCpuTimeAndNameTheBlocksThatMatter() {
        ChartPair charts = charts(IntStream.range(0, 201)
                .mapToObj(at -> block("b" + at, at, 100 + at, at == 3 ? 9 : 1, at == 5))
                .toArray(MeasuredBlock[]::new));

        assertThat(charts.cpus().series())
                .extracting(Chart.Series::name)
                .containsExactly("b196", "b197", "b198", "b199", "b200", "b3", "b5", "(other)");
        double meanCpus = charts.cpus().series().stream()
                .flatMap(series -> series.values().stream())
                .mapToDouble(cpus -> cpus / 60)
                .sum();
        assertThat(meanCpus * 300).isCloseTo(200 * 100 + 900, within(2.0));
        assertThat(charts.cpus().times()).containsExactly("0s", "2m 30s", "5m 00s");
    }

    private static MeasuredBlock flat(String name, int startSecond, int seconds, int memoryMb) {
        Measured used = new Measured(seconds, 0, memoryMb, true, false);
        return new MeasuredBlock(name, name, "a1", Instant.ofEpochSecond(startSecond), used, false, List.of());
    }

    private static double highest(MeasuredBlock... blocks) {
        List<Chart.Series> series = charts(blocks).memory().series();
        return IntStream.range(0, series.get(0).values().size())
                .mapToDouble(at ->
                        series.stream().mapToDouble(one -> one.values().get(at)).sum())
                .max()
                .orElseThrow();
    }

    private static ChartPair charts(MeasuredBlock... blocks) {
        List<MeasuredBlock> all = List.of(blocks);
        return new UseOverTime(all, Palette.of(all.stream().map(BlockRow::of).toList())).charts(name -> name);
    }
}
