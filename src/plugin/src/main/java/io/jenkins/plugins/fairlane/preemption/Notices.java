package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Actionable;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import jenkins.model.Jenkins;

/** Tells both sides of a preemption. Anyone who reads one build can read its log, so only the badges name jobs. */
final class Notices {
    private Notices() {}

    static void tell(Ticket victim, Run<?, ?> victimBuild, Ticket taker) {
        TaskState stopped = victim.state();
        TaskState waiting = taker.state();
        String agent = Objects.requireNonNull(stopped.assignment()).agent();
        String next = victim.progress().node() == null ? "It will be queued again" : "This node block will run again";
        victim.log().say("Preempted on " + agent + " to make room for another build. " + next + ".");
        taker.log().say("Preempted a task of another build on " + agent + " to make room for this one.");

        Run<?, ?> takerBuild = taker.progress().node() == null
                ? null
                : Run.fromExternalizableId(waiting.origin().build().id());
        Job<?, ?> takerJob = Jenkins.get().getItemByFullName(waiting.origin().job(), Job.class);
        PreemptionBadge.on(victimBuild)
                .gaveWayTo(
                        takerBuild != null
                                ? OtherBuild.stored(takerBuild)
                                : takerJob == null
                                        ? waiting.origin().job()
                                        : OtherBuild.stored(takerJob, waiting.itemId()));
        Consumer<Actionable> badge = holder -> PreemptionBadge.on(holder).stopped(OtherBuild.stored(victimBuild));
        if (taker.progress().node() == null) {
            // There is no build yet. It will get the actions of its queue item.
            StateWriter.post(() -> Optional.ofNullable(Queue.getInstance().getItem(waiting.itemId()))
                    .ifPresent(badge));
        } else {
            Optional.ofNullable(takerBuild).ifPresent(badge);
        }
    }
}
