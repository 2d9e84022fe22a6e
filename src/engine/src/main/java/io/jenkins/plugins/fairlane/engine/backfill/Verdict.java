package io.jenkins.plugins.fairlane.engine.backfill;

/** What backfill says to one task starting on one agent, from best to worst. */
public enum Verdict {
    /** It passes nobody. */
    CLEAR,
    FREE_OVERTAKE,
    COUNTED_OVERTAKE,
    HELD;

    Verdict and(Verdict other) {
        return other.compareTo(this) > 0 ? other : this;
    }
}
