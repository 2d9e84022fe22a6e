package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The minutes that some lines in Jenkins' cron syntax match.
 *
 * @param zone null unless a line {@code TZ=} names one
 */
public record Hours(String text, @Nullable ZoneId zone, List<CronLine> lines) {
    public static final Key<Hours> KEY =
            new Key<>("hours", "minutes in Jenkins' cron syntax, such as * 9-17 * * 1-5", Hours::parse, Key.Kind.LINES);

    /** How far ahead a change is looked for: enough for whatever recurs every year. */
    private static final int DAYS_AHEAD = 400;

    private static final int MOST_LINES = 100;
    private static final Pattern ZONE = Pattern.compile("(?i)TZ\\s*=\\s*(\\S*)\\s*(.*)");

    /** @param otherwise the zone to go by if these hours name none */
    public boolean include(Instant time, ZoneId otherwise) {
        ZonedDateTime local = local(time, otherwise);
        return (minutesInHourOf(local) >> local.getMinute() & 1) == 1;
    }

    /** When they next begin or end; empty if that is more than a year away. */
    public Optional<ZonedDateTime> nextChange(Instant time, ZoneId otherwise) {
        boolean inside = include(time, otherwise);
        ZonedDateTime at = local(time, otherwise).truncatedTo(ChronoUnit.MINUTES);
        ZonedDateTime horizon = at.plusDays(DAYS_AHEAD);
        while (at.isBefore(horizon)) {
            long changed = (minutesInHourOf(at) ^ (inside ? CronLine.EVERY_MINUTE : 0)) >> at.getMinute();
            if (changed != 0) {
                return Optional.of(at.plusMinutes(Long.numberOfTrailingZeros(changed)));
            }
            at = staysAllDay(at, inside)
                    ? at.toLocalDate().plusDays(1).atStartOfDay(at.getZone())
                    : at.plusMinutes(60L - at.getMinute());
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return text;
    }

    private ZonedDateTime local(Instant time, ZoneId otherwise) {
        return time.atZone(Objects.requireNonNullElse(zone, otherwise));
    }

    private long minutesInHourOf(ZonedDateTime time) {
        return lines.stream().mapToLong(line -> line.minutesInHourOf(time)).reduce(0, (some, more) -> some | more);
    }

    private boolean staysAllDay(ZonedDateTime time, boolean inside) {
        return inside
                ? lines.stream().anyMatch(line -> line.includesWholeDayOf(time))
                : lines.stream().noneMatch(line -> line.includesDayOf(time));
    }

    /** The first line may also follow the zone on its line, as it does once YAML has folded the two. */
    private static Optional<Hours> parse(String text) {
        List<String> written = new ArrayList<>(text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .limit(MOST_LINES + 1)
                .toList());
        if (written.size() > MOST_LINES || text.length() > Keys.LONGEST_TEXT) {
            throw KEY.refusal(" may have at most " + MOST_LINES + " lines and " + Keys.LONGEST_TEXT + " characters");
        }
        Matcher first = ZONE.matcher(written.isEmpty() ? "" : written.get(0));
        ZoneId zone = null;
        if (first.matches()) {
            zone = part("", () -> Keys.zone("TZ").parse(first.group(1)));
            written.set(0, first.group(2));
            written.remove("");
        }
        List<CronLine> lines = written.stream()
                .map(line -> part(" " + Key.quote(line), () -> line(line)))
                .toList();
        return lines.isEmpty() ? Optional.empty() : Optional.of(new Hours(text, zone, lines));
    }

    private static CronLine line(String line) {
        if (ZONE.matcher(line).matches()) {
            throw new InvalidInputException("the time zone must come first, and only once");
        }
        return CronLine.parse(line);
    }

    private static <T> T part(String quoted, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InvalidInputException fault) {
            throw KEY.refusal(quoted + ": " + fault.getMessage());
        }
    }

    /** Five fields of Jenkins' cron syntax, each as a set of bits. As in Jenkins, a day must match both of its fields. */
    record CronLine(long minutes, long hours, long days, long months, long weekdays) {
        static final long EVERY_MINUTE = (1L << 60) - 1;

        private static final long EVERY_HOUR = (1L << 24) - 1;
        private static final Pattern TERM = Pattern.compile("(\\d{1,4})|(?:\\*|(\\d{1,4})-(\\d{1,4}))(?:/(\\d{1,4}))?");

        static CronLine parse(String line) {
            String[] fields = line.split("\\s+");
            if (line.startsWith("@") || Stream.of(fields).anyMatch(field -> field.matches("(.*,)?H([(/,].*)?"))) {
                throw new InvalidInputException(
                        "H and aliases such as @daily pick one minute; write * for every minute of an hour");
            }
            if (fields.length != 5) {
                throw new InvalidInputException(
                        "a line needs five fields: minute, hour, day, month and day of the week");
            }
            long weekdays = field(fields[4], "day of the week", 0, 7);
            return new CronLine(
                    field(fields[0], "minute", 0, 59),
                    field(fields[1], "hour", 0, 23),
                    field(fields[2], "day", 1, 31),
                    field(fields[3], "month", 1, 12),
                    // Sunday is both 0 and 7.
                    weekdays | (weekdays & 1) << 7);
        }

        boolean includesDayOf(ZonedDateTime time) {
            return has(days, time.getDayOfMonth())
                    && has(months, time.getMonthValue())
                    && has(weekdays, time.getDayOfWeek().getValue());
        }

        boolean includesWholeDayOf(ZonedDateTime time) {
            return minutes == EVERY_MINUTE && hours == EVERY_HOUR && includesDayOf(time);
        }

        long minutesInHourOf(ZonedDateTime time) {
            return has(hours, time.getHour()) && includesDayOf(time) ? minutes : 0;
        }

        private static boolean has(long bits, int value) {
            return (bits >> value & 1) == 1;
        }

        private static long field(String text, String name, int least, int most) {
            long bits = 0;
            for (String part : text.split(",", -1)) {
                Matcher term = TERM.matcher(part);
                boolean valid = term.matches();
                int from = valid ? number(term.group(1), number(term.group(2), least)) : 0;
                int to = valid ? number(term.group(1), number(term.group(3), most)) : 0;
                int step = valid ? number(term.group(4), 1) : 0;
                if (step == 0 || from < least || to > most || from > to) {
                    throw new InvalidInputException("the " + name + " must be *, a number or a rising range within "
                            + least + "-" + most + ", not " + Key.quote(part));
                }
                for (int value = from; value <= to; value += step) {
                    bits |= 1L << value;
                }
            }
            return bits;
        }

        private static int number(@Nullable String digits, int otherwise) {
            return digits == null ? otherwise : Integer.parseInt(digits);
        }
    }
}
