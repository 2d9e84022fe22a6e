package io.jenkins.plugins.fairlane.engine.plan;

/** What keeps tasks waiting, as far as scheduling goes by it. A {@link Reason} puts it into words. */
public enum Obstacle {
    /** Their agents have no executor for them. */
    EXECUTORS,
    /** Anything else keeps them from every agent just now. */
    ROOM,
    OFFLINE,
    /** A booking or an owner's hours close their agents. */
    BOOKED,
    /** A pause or a drain closes their agents. */
    AGENTS_ON_HOLD,
    /** Their team or their job is paused. */
    ON_HOLD,
    /** Something outside Fairlane refuses them on every agent. */
    REFUSED,
    /** Waiting cannot help: agents or settings have to change. */
    HOPELESS,
    /** A build's or a team's cap, or a resource's total. */
    QUOTA,
    /** Their job's cap, which no longer holds them once another task of their build has started. */
    MAX_BUILDS,
    /** They fit, but the room is kept for another task: a blocked one, an owner's or a nested one. */
    HELD,
    /** Preempted tasks have yet to leave. */
    CLEAN_UP,
    /** A cloud is about to be asked for their agents. */
    ORDERED,
    /** A cloud is bringing their agents. */
    STARTING,
    /** Their cloud has no room. */
    IN_LINE,
    /** Their cloud is not asked for a while, since their agents have failed to start. */
    BACKOFF,
    /** Jenkins is starting up or shutting down. */
    PAUSED;

    public boolean hopeless() {
        return this == HOPELESS;
    }

    public boolean closesAgents() {
        return this == BOOKED || this == AGENTS_ON_HOLD;
    }

    /** Whether somebody has ordered them to wait, so that they are not stuck. */
    public boolean isHold() {
        return this == ON_HOLD || this == AGENTS_ON_HOLD;
    }

    /** Whether the order says which of them goes on first. */
    public boolean waitsForATurn() {
        return this == EXECUTORS || this == ROOM || this == HELD || this == IN_LINE || capped();
    }

    /** Whether more agents would not help. */
    public boolean capped() {
        return this == QUOTA || this == MAX_BUILDS;
    }

    /** Whether they have room somewhere and still may not start, which a change of order can undo. */
    public boolean dependsOnOrder() {
        return this == HELD || this == CLEAN_UP;
    }

    /** Whether they have been granted a cloud's slots. */
    public boolean granted() {
        return this == ORDERED || this == STARTING;
    }

    /** Whether room is being made for them, so that they need no other agent and are not stuck. */
    public boolean hasRoomComing() {
        return this == CLEAN_UP || granted();
    }

    /** Whether room that was freed for them stays their own. Victims may still be cleaning up after a restart. */
    public boolean keepsNomination() {
        return this == PAUSED || hasRoomComing();
    }
}
