package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Run;
import java.util.function.Consumer;

/** A running task that the engine has chosen. Both methods may wait, so neither is for the queue's thread. */
interface Victim {
    /** Whether it could be stopped and run again cleanly just now. */
    boolean canStop();

    /**
     * Stops it, if it still can be.
     *
     * @param announce is given the victim's build just before the interruption
     */
    boolean stop(Consumer<Run<?, ?>> announce);
}
