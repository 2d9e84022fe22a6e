package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.Map;

/**
 * The lockable resources that have one label.
 *
 * @param free how many of them are neither locked nor reserved
 * @param locked by build id, how many it has locked
 */
public record LockableLabel(int all, int free, Map<String, Integer> locked) {}
