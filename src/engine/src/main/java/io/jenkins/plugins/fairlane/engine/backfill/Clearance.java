package io.jenkins.plugins.fairlane.engine.backfill;

/** What backfill says to one task starting on one agent, from best to worst. */
public enum Clearance {
    /** It passes nobody. */
    CLEAR,
    FREE_OVERTAKE,
    COUNTED_OVERTAKE,
    HELD;

    Clearance and(Clearance other) {
        return other.compareTo(this) > 0 ? other : this;
    }
}
