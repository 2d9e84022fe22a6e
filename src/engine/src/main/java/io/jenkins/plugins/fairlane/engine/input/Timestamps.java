package io.jenkins.plugins.fairlane.engine.input;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Points in time as exports and spreadsheets spell them, in seconds.  */
public final class Timestamps {
    /** As seconds this would be past the year 5000. */
    private static final double LEAST_MILLISECONDS = 1e11;

    private static final double LAST_SECOND = 2.534e11;

    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final Pattern MOMENT = Pattern.compile("(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
            + "(?<a>\\d{1,4}|[a-z]{3,9})(?<mark>[-/. ]) ?(?<b>\\d{1,2}|[a-z]{3,9})[-/.,]? ?(?<=[-/., ])(?<c>\\d{1,4})"
            + "(?:(?:t|,? )(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
            + " ?(?<half>[ap]m)? ?(?<utc>z|utc|gmt)? ?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?(?: utc)?)?");

    private Timestamps() {}

    /** A time that can be read in one way only, up to the year 9999. */
    public static Key<ZonedDateTime> key(String name, ZoneId zone) {
        return new Key<>(
                name,
                "a time that can be read in one way only, such as 2026-01-31 14:05",
                text -> Stream.of(DateOrder.values())
                        .map(order -> seconds(text, order, zone))
                        .filter(seconds -> Math.abs(seconds) < LAST_SECOND)
                        .distinct()
                        .map(seconds -> Optional.of(
                                Instant.ofEpochMilli(Math.round(seconds * 1000)).atZone(zone)))
                        .reduce((one, another) -> Optional.empty())
                        .orElse(Optional.empty()));
    }

    /** NaN if the text is no time, or none in this order. */
    public static double seconds(String text, DateOrder order, ZoneId unlessGiven) {
        Optional<Double> number = Keys.decimal(text).filter(Double::isFinite);
        if (number.isPresent()) {
            return number.get() < LEAST_MILLISECONDS ? number.get() : number.get() / 1000;
        }
        Matcher moment = MOMENT.matcher(text.toLowerCase(Locale.ROOT).replaceAll("\\h+", " "));
        if (!moment.matches()) {
            return Double.NaN;
        }
        try {
            String offset = moment.group("offset");
            ZoneId zone = offset == null && moment.group("utc") == null
                    ? unlessGiven
                    : ZoneOffset.of(Objects.requireNonNullElse(offset, "Z"));
            return date(moment, order).atTime(time(moment)).atZone(zone).toEpochSecond()
                    + Double.parseDouble("0." + Objects.requireNonNullElse(moment.group("fraction"), "0"));
        } catch (DateTimeException | NumberFormatException impossible) {
            return Double.NaN;
        }
    }

    private static LocalDate date(Matcher moment, DateOrder order) {
        String first = moment.group("a");
        String second = moment.group("b");
        int last = Integer.parseInt(moment.group("c"));
        if (first.length() == 4 && !isName(first)) {
            return LocalDate.of(Integer.parseInt(first), month(second), last);
        }
        boolean dayFirst =
                isName(second) || !isName(first) && (order == DateOrder.DMY || ".".equals(moment.group("mark")));
        return LocalDate.of(
                last < 100 ? 2000 + last : last,
                month(dayFirst ? second : first),
                Integer.parseInt(dayFirst ? first : second));
    }

    private static LocalTime time(Matcher moment) {
        if (moment.group("hour") == null) {
            return LocalTime.MIDNIGHT;
        }
        int hour = Integer.parseInt(moment.group("hour"));
        String half = moment.group("half");
        return LocalTime.of(
                half == null || hour > 12 ? hour : hour % 12 + ("pm".equals(half) ? 12 : 0),
                Integer.parseInt(moment.group("minute")),
                Integer.parseInt(Objects.requireNonNullElse(moment.group("second"), "0")));
    }

    private static int month(String text) {
        return isName(text) ? MONTHS.indexOf(text.substring(0, 3)) + 1 : Integer.parseInt(text);
    }

    private static boolean isName(String text) {
        return Character.isLetter(text.charAt(0));
    }
}
