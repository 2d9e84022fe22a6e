package io.jenkins.plugins.fairlane.engine.snapshot;

/** How many of an agent's CPUs were idle at some time. */
public record CpuSample(double idleCpus, double taken) {}
