package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Background;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Ticket;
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

    void inBackground(Work work) {
        underWay.incrementAndGet();
        Background.run(() -> {
            try {
                work.run();
            } catch (InterruptedException shutdown) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException failure) {
                Problems.get().fellBack(Hook.LISTENER, failure);
            } finally {
                underWay.decrementAndGet();
            }
        });
    }

    private static void evict(Ticket taker, List<Ticket> victims) throws InterruptedException {
        List<Ticket> spared = new ArrayList<>(victims);
        try {
            // Stopping only some of them would lose their work and start nobody.
            if (victims.size() > 1 && !canAllStop(victims)) {
                return;
            }
            for (Ticket ticket : victims) {
                Victim victim = victimOf(ticket);
                if (victim == null || !wantsRoom(taker) || !victim.stop(run -> Notices.tell(ticket, run, taker))) {
                    return;
                }
                spared.remove(ticket);
            }
        } finally {
            if (!spared.isEmpty()) {
                Scheduler.get().withdrawPreemption(taker, spared);
            }
        }
    }

    private static boolean canAllStop(List<Ticket> tickets) throws InterruptedException {
        for (Ticket ticket : tickets) {
            Victim victim = victimOf(ticket);
            if (victim == null || !victim.canStop()) {
                return false;
            }
        }
        return true;
    }

    private static boolean wantsRoom(Ticket taker) {
        Jenkins jenkins = Jenkins.get();
        Queue.Item item = jenkins.getQueue().getItem(taker.itemId());
        return item != null && !(item instanceof Queue.LeftItem) && !jenkins.isQuietingDown();
    }

    private static @Nullable Victim victimOf(Ticket ticket) {
        FlowNode step = ticket.live().node();
        return step == null ? FreestyleWatcher.get().victimOf(ticket) : new BlockVictim(new NodeBlock(step));
    }

    interface Work {
        void run() throws InterruptedException;
    }
}
