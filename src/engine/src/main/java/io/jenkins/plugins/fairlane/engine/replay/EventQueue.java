package io.jenkins.plugins.fairlane.engine.replay;

import java.util.Comparator;
import java.util.PriorityQueue;

/** What is going to happen, by time. At one instant tasks end, then agents come and go, then tasks arrive. */
final class EventQueue {
    private final PriorityQueue<Event> events = new PriorityQueue<>(
            Comparator.comparingDouble(Event::time).thenComparing(Event::kind).thenComparingLong(Event::order));

    /** @param order among events of one kind at one instant */
    void add(double time, Kind kind, long order, Runnable action) {
        if (Double.isFinite(time)) {
            events.add(new Event(time, kind, order, action));
        }
    }

    /** Infinity if nothing is left. */
    double nextTime() {
        return events.isEmpty() ? Double.POSITIVE_INFINITY : events.element().time();
    }

    void runUntil(double time) {
        while (nextTime() <= time) {
            events.remove().action().run();
        }
    }

    enum Kind {
        END,
        AGENT,
        ARRIVAL
    }

    private record Event(double time, Kind kind, long order, Runnable action) {}
}
