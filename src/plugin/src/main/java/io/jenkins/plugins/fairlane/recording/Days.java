package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Whole days in UTC, the first and the last among them. */
@Restricted(NoExternalUse.class)
public record Days(LocalDate from, LocalDate to) {
    static final Days ALL = new Days(LocalDate.MIN, LocalDate.MAX);
    private static final Key<LocalDate> DAY = new Key<>("a day", "written like 2026-12-28", Days::read);

    public static LocalDate today() {
        return dayOf(SchedulerClock.get().now());
    }

    /** From a form's two fields, of which a blank one keeps the day that this period has. */
    public Days changedTo(@Nullable String first, @Nullable String last) {
        Days typed = new Days(DAY.parseOr(first, from), DAY.parseOr(last, to));
        if (typed.to.isBefore(typed.from)) {
            throw new InvalidInputException("the period " + typed + " ends before it begins");
        }
        return typed;
    }

    /** The period of the same length that ends where this begins. */
    public Days before() {
        return new Days(from.minusDays(ChronoUnit.DAYS.between(from, to) + 1), from.minusDays(1));
    }

    @Override
    public String toString() {
        return from.equals(to) ? from.toString() : from + " to " + to;
    }

    /** The day that the wall clock showed at a time of the scheduler. */
    static LocalDate dayOf(double time) {
        return LocalDate.ofInstant(SchedulerClock.get().shownAt(time), ZoneOffset.UTC);
    }

    /** In seconds since 1970. */
    static double startOf(LocalDate day) {
        return day.atStartOfDay(ZoneOffset.UTC).toEpochSecond();
    }

    boolean include(LocalDate day) {
        return !day.isBefore(from) && !day.isAfter(to);
    }

    static Optional<LocalDate> read(String text) {
        try {
            return Optional.of(LocalDate.parse(text)).filter(day -> text.matches("\\d{4}-.*"));
        } catch (DateTimeParseException noDate) {
            return Optional.empty();
        }
    }
}
