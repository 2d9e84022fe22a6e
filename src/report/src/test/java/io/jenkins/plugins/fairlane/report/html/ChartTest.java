package io.jenkins.plugins.fairlane.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartTest {
    private final Chart chart = new Chart(
            "Load",
            List.of(
                    new Chart.Series("<web>", "a", List.of(3.0, 0.0), 1),
                    new Chart.Series("ops", "b", List.of(4.0, 2.0), 1)),
            List.of("then", "now"),
            2,
            Keys::plain);

    @Test
    void shouldStackBarsUpToTheNextMultipleOfItsUnit() {
        assertThat(chart.bars(true))
                .contains(
                        "<span>8</span><span>4</span><span>0</span>",
                        "x=\"60.0\" y=\"62.5\" width=\"380.0\" height=\"37.5\"",
                        "x=\"60.0\" y=\"12.5\" width=\"380.0\" height=\"50.0\"><title>ops: 4<")
                .doesNotContain("height=\"0.0\"");
    }

    @Test
    void shouldSetBarsSideBySide() {
        assertThat(chart.bars(false))
                .contains("x=\"60.0\" y=\"25.0\" width=\"190.0\"", "x=\"250.0\" y=\"0.0\" width=\"190.0\"");
    }

    @Test
    void shouldDrawNoDotWhereThereIsNoValue() {
        Chart.Series gap = new Chart.Series("web", "a", List.of(1.0, Double.NaN, 0.0, 4.0), 1);
        assertThat(new Chart("Peak", List.of(gap), List.of(), 2, Keys::plain).dots())
                .contains("points=\"125.0,75.0 625.0,100.0 875.0,0.0 \"", "d=\"M875.0,0.0h0\"><title>web: 4<")
                .doesNotContain("NaN", "M375");
    }

    @Test
    void shouldKeepNamesText() {
        assertThat(List.of(chart.bars(true), chart.dots(), chart.legend()))
                .allSatisfy(html -> assertThat(html).contains("&#60;web&#62;").doesNotContain("<web>"));
    }
}
