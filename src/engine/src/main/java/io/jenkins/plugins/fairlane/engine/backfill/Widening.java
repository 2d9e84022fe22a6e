package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Bounds how many further agents the overdue reservations of a label hold in one pass, since wrong estimates can make
 * them all overdue. Only the first goes on beyond that, by one agent each half-life, so that no task starves.
 */
final class Widening {
    private static final int LEAST_AGENTS = 3;
    private static final int ONE_AGENT_IN = 10;

    private final Map<LabelState, ReservationState> first = new IdentityHashMap<>();
    private final Map<LabelState, Integer> granted = new IdentityHashMap<>();

    /** Whether a reservation that holds so many agents gets another, which is then counted. */
    boolean allows(ReservationState reservation, LabelState label, int held, double halfLivesOverdue) {
        int bound = Math.max(LEAST_AGENTS, label.agents().size() / ONE_AGENT_IN);
        boolean leads = first.computeIfAbsent(label, absent -> reservation) == reservation;
        boolean allowed = granted.getOrDefault(label, 0) < bound || leads && held < bound + halfLivesOverdue;
        granted.merge(label, allowed ? 1 : 0, Integer::sum);
        return allowed;
    }
}
