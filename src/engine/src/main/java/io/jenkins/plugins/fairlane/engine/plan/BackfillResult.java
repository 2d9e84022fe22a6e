package io.jenkins.plugins.fairlane.engine.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What backfill has to remember from a pass.
 *
 * @param holders the blocked tasks for which another was held back for the first time
 * @param queueLengths by task id, the length of the queue in which it was blocked for the first time
 */
public record BackfillResult(List<Reservation> reservations, Set<String> holders, Map<String, Integer> queueLengths) {
    public static final BackfillResult NONE = new BackfillResult(List.of(), Set.of(), Map.of());
}
