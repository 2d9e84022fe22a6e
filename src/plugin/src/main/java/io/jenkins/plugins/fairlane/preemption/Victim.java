package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** A running build, some of whose tasks the engine has chosen. */
interface Victim {
    /**
     * Stops all those tasks or none. It may wait, so it is not for the queue's thread.
     *
     * @param othersStop is asked once the tasks are known to be stoppable, and while they are kept so
     * @param announce is given each task and its build just before the interruption
     */
    boolean stop(BooleanSupplier othersStop, BiConsumer<Ticket, Run<?, ?>> announce);
}
