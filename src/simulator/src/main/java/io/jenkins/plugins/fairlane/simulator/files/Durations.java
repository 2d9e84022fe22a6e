package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as exports and spreadsheets spell them. */
final class Durations {
    private static final Pattern CLOCK = Pattern.compile("(\\d{1,6}):([0-5]\\d):([0-5]\\d(?:\\.\\d{1,9})?)");
    private static final Pattern PART = Pattern.compile("\\G ?(\\d{1,12}(?:\\.\\d{1,9})?) ?([a-z]{1,12})");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d+,(\\d{1,2}|\\d{4,})");
    private static final Pattern GROUPED =
            Pattern.compile("\\d{1,3}(([ '\u2019]\\d{3}){1,4}([.,]\\d+)?|(,\\d{3}){1,4}\\.\\d+|(,\\d{3}){2,4})");
    private static final Pattern UNIT_IN_HEADING =
            Pattern.compile("(?:duration|time|elapsed|\\b|_)(ms|millis|milliseconds|mins?|minutes|h|hours)\\W*$");

    private Durations() {}

    /** The seconds in one unit of a column with this heading. */
    static double unitOf(String heading) {
        Matcher unit = UNIT_IN_HEADING.matcher(heading.toLowerCase(Locale.ROOT));
        return unit.find() ? unit(unit.group(1)) : 1;
    }

    /** NaN if the text is no length of time, or could be two: 1,234 and 12:30. */
    static double seconds(String cell, double unit) {
        String text = cell.toLowerCase(Locale.ROOT).replaceAll("\\h+", " ");
        if (GROUPED.matcher(text).matches()) {
            text = text.matches("\\d+,.*")
                    ? text.replace(",", "")
                    : text.replaceAll("[ '\u2019]", "").replace(',', '.');
        } else if (DECIMAL_COMMA.matcher(text).matches()) {
            text = text.replace(',', '.');
        }
        Optional<Double> number = Keys.decimal(text);
        if (number.isPresent()) {
            return Double.isFinite(number.get() * unit) ? number.get() * unit : Double.NaN;
        }
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            return Double.parseDouble(clock.group(1)) * 3600
                    + Double.parseDouble(clock.group(2)) * 60
                    + Double.parseDouble(clock.group(3));
        }
        double seconds = 0;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            seconds += Double.parseDouble(part.group(1)) * unit(part.group(2));
        }
        return end > 0 && end == text.length() ? seconds : Double.NaN;
    }

    private static double unit(String name) {
        return switch (name) {
            case "ms", "millis", "milliseconds" -> 0.001;
            case "s", "sec", "secs", "second", "seconds" -> 1;
            case "m", "min", "mins", "minute", "minutes" -> 60;
            case "h", "hr", "hrs", "hour", "hours" -> 3600;
            case "d", "day", "days" -> 86_400;
            default -> Double.NaN;
        };
    }
}
