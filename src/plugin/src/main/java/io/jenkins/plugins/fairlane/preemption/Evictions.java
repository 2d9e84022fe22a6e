package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Carries out the preemptions of each plan, away from the queue lock. */
@Extension
@Restricted(NoExternalUse.class)
public final class Evictions implements ScheduleListener {

    /** How long a busy Pipeline is waited for before its block is spared. Tests shorten it. */
    volatile Duration patience = Duration.ofSeconds(30);

    static Evictions get() {
        return ExtensionList.lookupSingleton(Evictions.class);
    }

    @Override
    public void preempt(Preemption preemption, Ticket taker, List<Ticket> victims) {
        Hook.PREEMPTION.inBackground(() -> evict(taker, victims));
    }

    private static void evict(Ticket taker, List<Ticket> tickets) {
        Set<Ticket> stopped = ConcurrentHashMap.newKeySet();
        try {
            List<Victim> victims = victimsOf(tickets);
            // The lock waits out the pass, in whose last part other plugins may still block the taker.
            if (victims != null && StateWriter.call(() -> wantsRoom(taker))) {
                stopTogether(victims, taker, (ticket, build) -> {
                    stopped.add(ticket);
                    Hook.PREEMPTION.run(() -> tell(ticket, build, taker));
                });
            }
        } finally {
            List<Ticket> spared =
                    tickets.stream().filter(ticket -> !stopped.contains(ticket)).toList();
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

    /** Stopping only some would lose their work and start nobody, so each stands still until the last has agreed. */
    private static boolean stopTogether(List<Victim> victims, Ticket taker, BiConsumer<Ticket, Run<?, ?>> announce) {
        return victims.isEmpty()
                ? wantsRoom(taker)
                : victims.get(0)
                        .stop(() -> stopTogether(victims.subList(1, victims.size()), taker, announce), announce);
    }

    private static boolean wantsRoom(Ticket taker) {
        Jenkins jenkins = Jenkins.get();
        Queue.Item item = jenkins.getQueue().getItem(taker.state().itemId());
        boolean free = item instanceof Queue.BuildableItem
                || item instanceof Queue.BlockedItem && item.getCauseOfBlockage() instanceof Blockage;
        return free && !jenkins.isQuietingDown();
    }

    /** Anyone who reads one build can read its log, so only the badges name jobs. */
    private static void tell(Ticket victim, Run<?, ?> victimBuild, Ticket taker) {
        String agent = Objects.requireNonNull(victim.state().assignment()).agent;
        String next = victim.progress().node() == null ? "It will be queued again" : "This node block will run again";
        victim.log().say("Preempted on " + agent + " to make room for another build. " + next + ".");
        taker.log().say("Preempted a task of another build on " + agent + " to make room for this one.");
        PreemptionBadge.markBoth(victimBuild, taker);
    }

    /**
     * Pipelines come first, since they can be slow to answer, and in one order, so that two evictions never wait for
     * each other. Null if a freestyle build has ended.
     */
    private static @Nullable List<Victim> victimsOf(List<Ticket> tickets) {
        Map<String, List<NodeBlock>> pipelines = new TreeMap<>();
        List<Victim> freestyle = new ArrayList<>();
        for (Ticket ticket : tickets) {
            FlowNode step = ticket.progress().node();
            Victim build = FreestyleWatcher.get().victimOf(ticket);
            if (step != null) {
                pipelines
                        .computeIfAbsent(ticket.state().origin().build().id(), id -> new ArrayList<>())
                        .add(new NodeBlock(step));
            } else if (build != null) {
                freestyle.add(build);
            } else {
                return null;
            }
        }
        return Stream.concat(pipelines.values().stream().map(BlockVictim::new), freestyle.stream())
                .toList();
    }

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
}
