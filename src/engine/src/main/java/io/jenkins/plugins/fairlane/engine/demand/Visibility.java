package io.jenkins.plugins.fairlane.engine.demand;

/** How a waiting task stood before this plan. */
public enum Visibility {
    NEW,
    VISIBLE,
    PARKED,
    /** Another plugin might act on whether it is parked, so it is never parked just for speed. */
    WATCHED
}
