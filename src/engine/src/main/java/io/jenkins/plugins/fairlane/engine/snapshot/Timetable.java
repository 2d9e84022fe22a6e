package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Booking;
import io.jenkins.plugins.fairlane.engine.policy.Hours;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A policy with its hours and bookings, and the holds, as they stand from some time on, until the next of them begins or ends. */
public final class Timetable {
    /** Time 0 of a workload that has no date: a Monday's midnight. */
    public static final ZonedDateTime ANY_MONDAY = ZonedDateTime.of(2024, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC);

    /** Hours are looked at again after this long, since only the next year of them is known. */
    private static final double MOST_SECONDS = 30 * 24 * 3600;

    private final Policy policy;
    private final ZonedDateTime timeZero;
    private final double since;
    private final Map<Hours, Period> periods = new IdentityHashMap<>();
    private final List<Hold> holds;
    private final List<Hold> holdsInForce;

    /** Of the holds that close agents now, and of the drains to come. */
    private final List<Period> closures = new ArrayList<>(0);

    private final double nextChange;

    public Timetable(Policy policy, ZonedDateTime timeZero, double now) {
        this(policy, timeZero, now, List.of());
    }

    /**
     * @param timeZero the date at time 0, in the zone of hours that name none
     * @param holds those that have lately ended too
     */
    public Timetable(Policy policy, ZonedDateTime timeZero, double now, List<Hold> holds) {
        this.holds = holds;
        this.policy = policy;
        this.timeZero = timeZero;
        this.since = now;
        Instant instant = timeZero.toInstant().plusMillis(Math.round(1000 * now));
        Stream.concat(
                        policy.pools().stream().map(Pool::hours).filter(Objects::nonNull),
                        policy.bookings().stream().map(Booking::hours))
                .forEach(hours -> periods.put(hours, period(hours, instant)));
        double next = periods.values().stream()
                .mapToDouble(period -> Math.min(period.nextChange(), now + MOST_SECONDS))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        this.holdsInForce =
                holds.stream().filter(hold -> hold.isInForceAt(instant)).toList();
        for (Hold hold : holds) {
            if (!hold.hasEndedAt(instant)) {
                Period period = new Period(
                        hold.hasBegunAt(instant) ? Double.NEGATIVE_INFINITY : timeOf(hold.from()),
                        timeOf(hold.until()),
                        hold);
                next = Math.min(next, period.nextChange());
                if (hold.kind() == Hold.Kind.AGENTS || hold.kind() == Hold.Kind.LABEL && period.hasBegun()) {
                    closures.add(period);
                }
            }
        }
        closures.sort(Comparator.comparingDouble(Period::until).reversed());
        this.nextChange = next;
    }

    public Policy policy() {
        return policy;
    }

    /** Those to come and those that have lately ended too. */
    public List<Hold> holds() {
        return holds;
    }

    public List<Hold> holdsInForce() {
        return holdsInForce;
    }

    /** Whether a booking or a hold may close any agent. */
    public boolean hasBookings() {
        return !policy.bookings().isEmpty() || !closures.isEmpty();
    }

    public double timeOf(ZonedDateTime date) {
        return (date.toInstant().toEpochMilli() - timeZero.toInstant().toEpochMilli()) / 1000.0;
    }

    /** Infinity if the policy has no hours, and no hold has yet to end. */
    public double nextChange() {
        return nextChange;
    }

    /** This one, for as long as it holds. */
    public Timetable at(double now) {
        boolean stands = periods.isEmpty() && holds.isEmpty() || now >= since && now + Task.TIME_TOLERANCE < nextChange;
        return stands ? this : new Timetable(policy, timeZero, now, holds);
    }

    /** When the pool is its owner's; null if it has no hours. */
    public @Nullable Period hoursOf(Pool pool) {
        return periods.get(pool.hours());
    }

    /** The pool as it stands at this hour. */
    public Pool inForce(Pool pool) {
        Period hours = hoursOf(pool);
        return hours == null || hours.hasBegun() ? pool : pool.unowned();
    }

    /** The first booking of an agent, or hold that closes it. */
    Period bookingOf(Set<String> labels, List<Pool> pools) {
        Period first = Period.NEVER;
        for (Booking booking : policy.bookings()) {
            Period period = periods.get(booking.hours());
            if (period.from() < first.from()
                    && (!Collections.disjoint(labels, booking.labels())
                            || pools.stream().anyMatch(pool -> booking.labels().contains(pool.name())))) {
                first = period;
            }
        }
        if (!closures.isEmpty()) {
            Set<String> all = new HashSet<>(labels);
            pools.forEach(pool -> all.add(pool.name()));
            for (Period period : closures) {
                if (period.from() < first.from()
                        && Objects.requireNonNull(period.hold()).closes(all)) {
                    first = period;
                }
            }
        }
        return first;
    }

    private Period period(Hours hours, Instant now) {
        ZoneId zone = timeZero.getZone();
        Optional<ZonedDateTime> change = hours.nextChange(now, zone);
        return hours.include(now, zone)
                ? new Period(Double.NEGATIVE_INFINITY, seconds(change))
                : new Period(
                        seconds(change), seconds(change.flatMap(from -> hours.nextChange(from.toInstant(), zone))));
    }

    private double seconds(Optional<ZonedDateTime> time) {
        return time.map(this::timeOf).orElse(Double.POSITIVE_INFINITY);
    }
}
