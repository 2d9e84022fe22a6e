package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            throw new InvalidInputException("a line needs five fields: minute, hour, day, month and day of the week");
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
                throw new InvalidInputException("the " + name + " must be *, a number or a rising range within " + least
                        + "-" + most + ", not " + Key.quote(part));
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
