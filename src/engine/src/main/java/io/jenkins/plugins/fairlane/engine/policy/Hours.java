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
        long minutes = 0;
        for (CronLine line : lines) {
            minutes |= line.minutesInHourOf(time);
        }
        return minutes;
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
}
