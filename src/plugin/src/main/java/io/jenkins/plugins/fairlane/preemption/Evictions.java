package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Carries out the preemptions of each plan, away from the queue lock. */
@Extension
@Restricted(NoExternalUse.class)
public final class Evictions implements ScheduleListener {
    private final AtomicInteger underWay = new AtomicInteger();

    private volatile Duration patience = Duration.ofSeconds(30);

    public static Evictions get() {
        return ExtensionList.lookupSingleton(Evictions.class);
    }

    /** Whether some victim has been chosen, and has yet to be stopped or spared. */
    public boolean underWay() {
        return underWay.get() > 0;
    }

    @Override
    public void preempt(Preemption preemption, Ticket taker, List<Ticket> victims) {
        inBackground(() -> evict(taker, victims));
    }

    /** How long a busy Pipeline is waited for before its block is spared. */
    Duration patience() {
        return patience;
    }

    void setPatience(Duration patience) {
        this.patience = patience;
    }

    void inBackground(Hook.Work work) {
        underWay.incrementAndGet();
        Hook.PREEMPTION.inBackground(work).thenRun(underWay::decrementAndGet);
    }

    private static void evict(Ticket taker, List<Ticket> victims) {
        List<Ticket> spared = new ArrayList<>(victims);
        try {
            // Stopping only some of them would lose their work and start nobody.
            if (victims.size() > 1
                    && !victims.stream()
                            .map(Evictions::victimOf)
                            .allMatch(victim -> victim != null && victim.canStop())) {
                return;
            }
            for (Ticket ticket : victims) {
                Victim victim = victimOf(ticket);
                if (victim == null
                        || !wantsRoom(taker)
                        || !victim.stop(run -> Hook.PREEMPTION.run(() -> Notices.tell(ticket, run, taker)))) {
                    return;
                }
                spared.remove(ticket);
            }
        } finally {
            if (!spared.isEmpty()) {
                // These victims run on after all, so the taker may look for others.
                Scheduler.get().post(memory -> {
                    memory.withdrawNomination(taker.id());
                    spared.forEach(victim -> memory.withdrawEviction(victim.id()));
                });
                StateWriter.requestPass();
            }
        }
    }

    private static boolean wantsRoom(Ticket taker) {
        Jenkins jenkins = Jenkins.get();
        Queue.Item item = jenkins.getQueue().getItem(taker.state().itemId());
        return item != null && !(item instanceof Queue.LeftItem) && !jenkins.isQuietingDown();
    }

    private static @Nullable Victim victimOf(Ticket ticket) {
        FlowNode step = ticket.progress().node();
        return step == null ? FreestyleWatcher.get().victimOf(ticket) : new BlockVictim(new NodeBlock(step));
    }
}
