package io.jenkins.plugins.fairlane.engine.replay;

import java.util.Comparator;
import java.util.PriorityQueue;

/** A replay's clock, and what is going to happen. At one instant tasks end, then agents come and go, then tasks arrive. */
final class EventQueue {
    private final PriorityQueue<Event> events = new PriorityQueue<>(
            Comparator.comparingDouble(Event::time).thenComparing(Event::kind).thenComparingLong(Event::order));

    private double now;

    EventQueue(double now) {
        this.now = now;
    }

    double now() {
        return now;
    }

    void setClock(double time) {
        now = time;
    }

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

    void runDue() {
        while (nextTime() <= now) {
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
