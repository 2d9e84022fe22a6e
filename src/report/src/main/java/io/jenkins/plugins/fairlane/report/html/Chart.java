package io.jenkins.plugins.fairlane.report.html;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Draws figures over time as HTML, for the report and Jenkins' pages alike. It needs chart.css, and no script.
 *
 * @param times the words along its width, at equal distances
 * @param unit its top is a multiple of this
 */
public record Chart(String title, List<Series> series, List<String> times, double unit, DoubleFunction<String> words) {
    private static final int WIDTH = 1000;
    private static final int HEIGHT = 100;
    /** On either side of a step's bars, as a part of the step. */
    private static final double GAP = 0.12;

    public String lines() {
        double top = above(Math::max);
        Html shapes = new Html();
        series.forEach(one -> line(one, top, shapes));
        return framed(top, shapes);
    }

    /** Lines with a dot for each value, where values are few and each is a thing of its own. */
    public String dots() {
        double top = above(Math::max);
        Html shapes = new Html();
        for (Series one : series) {
            line(one, top, shapes);
            one.known()
                    .forEach(at -> shapes.add("<path class=\"fl-dot %s\" ", one.colour())
                            .add("d=\"M%sh0\">", one.point(at, top))
                            .add(
                                    "<title>%s: %s</title></path>",
                                    one.name(), words.apply(one.values().get(at))));
        }
        return framed(top, shapes);
    }

    /** @param stacked whether the bars of one step stand on each other, and not side by side */
    public String bars(boolean stacked) {
        double top = above(stacked ? Double::sum : Math::max);
        double width = (1 - 2 * GAP) / (stacked ? 1 : series.size());
        Map<Integer, Double> heights = new HashMap<>();
        Html shapes = new Html();
        for (int position = 0; position < series.size(); position++) {
            Series one = series.get(position);
            for (int at = 0; at < one.values().size(); at++) {
                double value = one.values().get(at);
                double x = one.step() * (at + GAP + (stacked ? 0 : width * position));
                double y = HEIGHT * (1 - (stacked ? heights.merge(at, value, Double::sum) : value) / top);
                if (value > 0) {
                    shapes.add("<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" ", one.colour(), x, y)
                            .add("width=\"%.1f\" height=\"%.1f\">", one.step() * width, HEIGHT * value / top)
                            .add("<title>%s: %s</title></rect>", one.name(), words.apply(value));
                }
            }
        }
        return framed(top, shapes);
    }

    public String legend() {
        Html legend = new Html().add("<p class=fl-legend>");
        series.forEach(one -> legend.add("<span><i class=\"%s\"></i>%s</span>", one.colour(), one.name()));
        return legend.add("</p>").toString();
    }

    private static void line(Series one, double top, Html shapes) {
        shapes.add("<polyline class=\"%s\" points=\"", one.colour());
        one.known().forEach(at -> shapes.add("%s ", one.point(at, top)));
        shapes.add("\"/>");
    }

    /** @param together gives the height of two values of one step */
    private double above(BinaryOperator<Double> together) {
        Map<Integer, Double> heights = new HashMap<>(Map.of(0, 0.0));
        series.forEach(one ->
                one.known().forEach(at -> heights.merge(at, one.values().get(at), together)));
        // An error of rounding must not double the scale.
        return unit * Math.max(1, Math.ceil(Collections.max(heights.values()) / unit - 1e-6));
    }

    private String framed(double top, Html shapes) {
        Html plot = new Html().add("<div class=fl-plot><div class=fl-marks>");
        DoubleStream.of(top, top / 2, 0).forEach(mark -> plot.add("<span>%s</span>", words.apply(mark)));
        plot.add(
                        "</div><svg viewBox=\"0 0 %d %d\" preserveAspectRatio=none role=img aria-label=\"%s\">",
                        WIDTH, HEIGHT, title)
                .add("<path d=\"M0 0H%1$dM0 %2$dH%1$dM0 %3$dH%1$d\"/>", WIDTH, HEIGHT / 2, HEIGHT)
                .raw(shapes + "</svg><div class=fl-axis>");
        times.forEach(time -> plot.add("<span>%s</span>", time));
        return plot.add("</div></div>").toString();
    }

    /**
     * @param colour a class that sets {@code --fl-colour}
     * @param values in equal steps; NaN where a line has none
     * @param reach the part of the chart's width that they cover
     */
    public record Series(String name, String colour, List<Double> values, double reach) {
        double step() {
            return WIDTH * reach / values.size();
        }

        IntStream known() {
            return IntStream.range(0, values.size())
                    .filter(at -> !values.get(at).isNaN());
        }

        String point(int at, double top) {
            return String.format(Locale.ROOT, "%.1f,%.1f", step() * (at + 0.5), HEIGHT * (1 - values.get(at) / top));
        }
    }
}
