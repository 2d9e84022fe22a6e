package io.jenkins.plugins.fairlane.engine.backfill;

/** What backfill says to one task starting on one agent. */
public enum Verdict {
    /** It passes nobody. */
    CLEAR,
    FREE_OVERTAKE,
    COUNTED_OVERTAKE,
    HELD
}
