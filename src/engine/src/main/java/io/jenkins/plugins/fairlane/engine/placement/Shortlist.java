package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The agents that a task fits, sorted out.
 *
 * @param best those that it may take, and that are best by ownership and then by not making a counted overtake
 * @param overtakesEverywhere whether every agent that it may take is wanted by a blocked task
 * @param held those where backfill holds it
 * @param claimedBy an owner that keeps one of them from it
 * @param ownerYetToCome whether it does so for a task of equal priority, whose start would end the claim
 */
public record Shortlist(
        List<AgentState> best,
        boolean overtakesEverywhere,
        List<AgentState> held,
        @Nullable String claimedBy,
        boolean ownerYetToCome) {}
