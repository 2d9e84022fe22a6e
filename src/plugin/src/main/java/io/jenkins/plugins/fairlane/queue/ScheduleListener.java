package io.jenkins.plugins.fairlane.queue;

import hudson.ExtensionList;
import hudson.ExtensionPoint;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Follows the schedule, in every mode but off. Called under the queue lock: hand anything slow to another thread. */
@Restricted(NoExternalUse.class)
public interface ScheduleListener extends ExtensionPoint {
    /** Calls all listeners so that none of them can fail a pass. */
    static void tell(Consumer<ScheduleListener> news) {
        for (ScheduleListener listener : ExtensionList.lookup(ScheduleListener.class)) {
            Hook.LISTENER.run(() -> news.accept(listener));
        }
    }

    default void passed(PassReport report) {}

    /**
     * A task has got an executor. This comes before {@link #passed} of the first pass that finds it running.
     *
     * @param planned null if Fairlane did not choose this start
     */
    default void started(Ticket ticket, Running run, @Nullable Start planned) {}

    /** The mode is off: nothing is reported until it changes. */
    default void switchedOff() {}

    default void ended(Ticket ticket, Running run, Outcome outcome, double time) {}

    /** A task has been taken out of the queue after its maxWaitSeconds. */
    default void timedOut(Wait wait, double time) {}

    /** The victims must be stopped. If one cannot be after all, withdraw its eviction from the memory. */
    default void preempt(Preemption preemption, Ticket taker, List<Ticket> victims) {}
}
