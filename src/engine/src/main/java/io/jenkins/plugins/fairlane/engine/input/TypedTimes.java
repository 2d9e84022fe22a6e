package io.jenkins.plugins.fairlane.engine.input;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times to come, as people type them: 90m, 18:00, tomorrow 6:00 or a date, with or without a time zone. */
public final class TypedTimes {
    private static final int LONGEST = 100;
    private static final Pattern SPAN = Pattern.compile(
            "(\\d{1,5}(?:\\.\\d{1,3})?) ?(?:(d)(?:ays?)?|(h)(?:(?:ou)?rs?)?|(m)(?:in(?:ute)?s?)?|(s)(?:ec(?:ond)?s?)?) ?");
    private static final Pattern SPANS = Pattern.compile("(?:in |for |\\+)?(?:" + SPAN + "){1,4}");
    private static final Map<Character, Integer> SECONDS = Map.of('d', 86_400, 'h', 3600, 'm', 60, 's', 1);
    private static final Pattern TIME_OF_DAY =
            Pattern.compile("(?:(today|tomorrow) (?:at )?)?(\\d{1,2})(?:(:\\d\\d)|(?= ?[ap]m))( ?[ap]m)?");

    /** It lacks its unit, and is no count of seconds since 1970. */
    private static final Pattern SMALL_NUMBER = Pattern.compile("[+-]?\\d{0,9}(\\.\\d*)?");

    private TypedTimes() {}

    /**
     * @param now in the zone of a time that names none
     * @param start from when a length of time counts, and after which a time of day is looked for
     */
    public static Key<ZonedDateTime> key(String name, ZonedDateTime now, ZonedDateTime start) {
        return new Key<>(
                name,
                "a time such as 90m, 2h, 18:00, tomorrow 6:00 or 2027-01-31 14:00 Europe/Berlin",
                text -> text.length() > LONGEST
                        ? Optional.empty()
                        : read(text.replaceAll("\\h+", " ").toLowerCase(Locale.ROOT), now, start));
    }

    /** With its zone, and as it could be typed. */
    public static String spell(ZonedDateTime time) {
        return time.toLocalDate() + " " + time.toLocalTime().truncatedTo(ChronoUnit.MINUTES) + " " + time.getZone();
    }

    private static Optional<ZonedDateTime> read(String text, ZonedDateTime now, ZonedDateTime start) {
        if ("now".equals(text)) {
            return Optional.of(now);
        }
        if (SPANS.matcher(text).matches()) {
            double seconds = SPAN.matcher(text)
                    .results()
                    .mapToDouble(part -> Double.parseDouble(part.group(1))
                            * SECONDS.get(part.group().replaceAll("[^a-z]", "").charAt(0)))
                    .sum();
            return Optional.of(start.plus(Duration.ofSeconds(Math.round(seconds))));
        }
        // Only full names, since an abbreviation such as BST or IST stands for several zones.
        int space = text.lastIndexOf(' ');
        Optional<ZoneId> named = ZoneId.getAvailableZoneIds().stream()
                .filter(id -> space > 0 && id.equalsIgnoreCase(text.substring(space + 1)))
                .findFirst()
                .map(ZoneId::of);
        ZoneId zone = named.orElse(now.getZone());
        String rest = named.isPresent() ? text.substring(0, space) : text;
        Matcher clock = TIME_OF_DAY.matcher(rest);
        if (clock.matches()) {
            return timeOfDay(clock, now.withZoneSameInstant(zone), start.withZoneSameInstant(zone));
        }
        return SMALL_NUMBER.matcher(rest).matches() ? Optional.empty() : date(rest, zone);
    }

    private static Optional<ZonedDateTime> timeOfDay(Matcher clock, ZonedDateTime now, ZonedDateTime start) {
        String time = " " + clock.group(2) + Optional.ofNullable(clock.group(3)).orElse(":00")
                + Optional.ofNullable(clock.group(4)).orElse("");
        if (clock.group(1) != null) {
            return date(now.toLocalDate().plusDays("today".equals(clock.group(1)) ? 0 : 1) + time, now.getZone());
        }
        LocalDate day = start.toLocalDate();
        return date(day + time, now.getZone())
                .filter(today -> today.toInstant().isAfter(start.toInstant()))
                .or(() -> date(day.plusDays(1) + time, now.getZone()));
    }

    private static Optional<ZonedDateTime> date(String text, ZoneId zone) {
        return Timestamps.key("time", zone).parser().apply(text);
    }
}
