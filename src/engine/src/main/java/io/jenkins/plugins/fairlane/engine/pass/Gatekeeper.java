package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/** Everything outside Fairlane that has a say in a start. Asking is costly. */
@FunctionalInterface
public interface Gatekeeper {
    boolean accepts(Task task, String agent);
}
