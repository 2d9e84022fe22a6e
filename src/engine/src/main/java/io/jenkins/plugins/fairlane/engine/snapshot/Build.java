package io.jenkins.plugins.fairlane.engine.snapshot;

/**
 * The run that owns tasks.
 *
 * @param sequence orders builds that began at the same time
 */
public record Build(String id, double began, long sequence) {}
