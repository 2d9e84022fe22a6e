package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Booking;
import io.jenkins.plugins.fairlane.engine.policy.Hours;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A policy with its hours and bookings as they stand from some time on, until the next of them begins or ends. */
public final class Timetable {
    /** Time 0 of a workload that has no date: a Monday's midnight. */
    public static final ZonedDateTime ANY_MONDAY = ZonedDateTime.of(2024, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC);

    /** Hours are looked at again after this long, since only the next year of them is known. */
    private static final double MOST_SECONDS = 30 * 24 * 3600;

    private final Policy policy;
    private final ZonedDateTime timeZero;
    private final double since;
    private final Map<Hours, Period> periods = new IdentityHashMap<>();
    private final double nextChange;

    /** @param timeZero the date at time 0, in the zone of hours that name none */
    public Timetable(Policy policy, ZonedDateTime timeZero, double now) {
        this.policy = policy;
        this.timeZero = timeZero;
        this.since = now;
        Instant instant = timeZero.toInstant().plusMillis(Math.round(1000 * now));
        Stream.concat(
                        policy.pools().stream().map(Pool::hours).filter(Objects::nonNull),
                        policy.bookings().stream().map(Booking::hours))
                .forEach(hours -> periods.put(hours, period(hours, instant)));
        this.nextChange = periods.values().stream()
                .mapToDouble(period -> Math.min(period.nextChange(), now + MOST_SECONDS))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    public Policy policy() {
        return policy;
    }

    /** Infinity if the policy has no hours. */
    public double nextChange() {
        return nextChange;
    }

    /** This one, for as long as it holds. */
    public Timetable at(double now) {
        boolean holds = periods.isEmpty() || now >= since && now + Task.TIME_TOLERANCE < nextChange;
        return holds ? this : new Timetable(policy, timeZero, now);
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

    /** The first booking of an agent. */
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
        return time.map(known ->
                        (known.toInstant().toEpochMilli() - timeZero.toInstant().toEpochMilli()) / 1000.0)
                .orElse(Double.POSITIVE_INFINITY);
    }
}
