package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/** One agent of a cloud, from its order until its deletion. */
final class CloudAgent {
    /** How long an agent that never connects counts as being on its way. */
    private static final double PATIENCE_SECONDS = 600;

    /** How long the slot of an agent that is done counts as about to be free. */
    private static final double LEAVING_SECONDS = 30;

    final String cloud;
    final double ordered;

    /** Null if nobody saw it being ordered. */
    final @Nullable String label;

    @Nullable
    String task;

    /** Stands in the fleet until the agent itself does. */
    @Nullable
    Agent placeholder;

    boolean connected;

    State state;
    private double since;

    CloudAgent(String cloud, @Nullable String label, State state, double now) {
        this.cloud = cloud;
        this.label = label;
        this.state = state;
        this.ordered = now;
        this.since = now;
    }

    boolean isLaunching() {
        return state == State.STARTING || state == State.READY;
    }

    /** @param host null if the agent has left the fleet */
    void follow(@Nullable Host host, boolean online, boolean busy, double now) {
        State next = next(host, online, busy, now + Task.TIME_TOLERANCE >= stateEndsAt());
        since = next == state ? since : now;
        state = next;
    }

    double stateEndsAt() {
        return switch (state) {
            case STARTING -> since + PATIENCE_SECONDS;
            case LEAVING -> since + LEAVING_SECONDS;
            default -> Double.POSITIVE_INFINITY;
        };
    }

    private State next(@Nullable Host host, boolean online, boolean busy, boolean timeIsUp) {
        if (busy) {
            return State.IN_USE;
        }
        boolean oneShot = host == null || host.oneShot();
        return switch (state) {
            case STARTING -> {
                if (online) {
                    yield oneShot ? State.READY : State.IN_USE;
                }
                yield host == null ? State.LEAVING : timeIsUp ? State.LAPSED : state;
            }
            case READY -> online ? state : State.LEAVING;
            case IN_USE -> oneShot ? State.LEAVING : state;
            case LEAVING -> timeIsUp ? State.LAPSED : state;
            case LAPSED -> state;
        };
    }

    enum State {
        STARTING,
        /** Online, and waiting for its one task. */
        READY,
        IN_USE,
        LEAVING,
        /** It has overstayed its start or its end, and is an agent like any other. */
        LAPSED
    }
}
