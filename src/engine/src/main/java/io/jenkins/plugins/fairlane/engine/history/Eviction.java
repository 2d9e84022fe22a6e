package io.jenkins.plugins.fairlane.engine.history;

/**
 * A preempted task has been told to stop. This outlives its {@link Nomination}, since the taker may start elsewhere first.
 *
 * @param preemptions how often it had been preempted before, which tells the stopped run from the next
 */
public record Eviction(String agent, int preemptions, double made) {}
