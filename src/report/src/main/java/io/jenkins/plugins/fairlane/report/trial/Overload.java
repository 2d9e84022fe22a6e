package io.jenkins.plugins.fairlane.report.trial;

/**
 * How far agents went above their limits on load.
 *
 * @param starts how many starts left an agent above its limit
 * @param peak the highest load that such a start led to, as a multiple of the limit; 0 if there was none
 */
public record Overload(int starts, double peak) {}
