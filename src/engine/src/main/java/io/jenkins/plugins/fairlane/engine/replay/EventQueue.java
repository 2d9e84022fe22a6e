package io.jenkins.plugins.fairlane.engine.replay;

import java.util.Comparator;
import java.util.PriorityQueue;

/** A replay's clock, and what is going to happen. At one instant tasks end, then agents come and go, then tasks arrive. */
final class EventQueue {
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingDouble((Event event) -> event.time)
                    .thenComparing(event -> event.kind)
                    .thenComparingLong(event -> event.order));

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
    Event add(double time, Kind kind, long order, Runnable action) {
        Event event = new Event(time, kind, order, action);
        if (Double.isFinite(time)) {
            events.add(event);
        }
        return event;
    }

    /** Infinity if nothing is left. */
    double nextTime() {
        while (!events.isEmpty() && events.element().cancelled) {
            events.remove();
        }
        return events.isEmpty() ? Double.POSITIVE_INFINITY : events.element().time;
    }

    void runDue() {
        while (nextTime() <= now) {
            events.remove().action.run();
        }
    }

    enum Kind {
        END,
        AGENT,
        ARRIVAL
    }

    static final class Event {
        private final double time;
        private final Kind kind;
        private final long order;
        private final Runnable action;
        private boolean cancelled;

        private Event(double time, Kind kind, long order, Runnable action) {
            this.time = time;
            this.kind = kind;
            this.order = order;
            this.action = action;
        }

        void cancel() {
            cancelled = true;
        }
    }
}
