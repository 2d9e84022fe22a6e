package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Actionable;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Tells both sides of a preemption. Anyone who reads one build can read its log, so only the badges name jobs. */
final class Notices {
    private Notices() {}

    static void tell(Ticket victim, Run<?, ?> victimBuild, Ticket taker) {
        String agent = Objects.requireNonNull(victim.stint()).agent();
        String next = victim.live().node() == null ? "It will be queued again" : "This node block will run again";
        victim.live().log("Preempted on " + agent + " to make room for another build. " + next + ".");
        taker.live().log("Preempted a task of another build on " + agent + " to make room for this one.");
        PreemptionBadge.on(victimBuild).gaveWayTo(taker.origin().job());
        Consumer<Actionable> badge =
                holder -> PreemptionBadge.on(holder).stopped(victim.origin().job());
        if (taker.live().node() == null) {
            // There is no build yet. It will get the actions of its queue item.
            Queue.withLock(() -> Optional.ofNullable(Queue.getInstance().getItem(taker.itemId()))
                    .ifPresent(badge));
        } else {
            Optional.ofNullable(Run.fromExternalizableId(taker.origin().build().id()))
                    .ifPresent(badge);
        }
    }
}
