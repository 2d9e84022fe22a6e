package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Negotiation;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Refusals;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Runs the engine on Jenkins' queue, and owns its memory. */
@Extension
@Restricted(NoExternalUse.class)
public final class Scheduler {
    private final FleetReader fleetReader = new FleetReader();
    private final ExecutorScan census = new ExecutorScan();
    private final Refusals refusals = new Refusals();
    private final Bookkeeper bookkeeper = new Bookkeeper();
    private Memory memory = new Memory();
    private volatile @Nullable PassReport report;

    public static Scheduler get() {
        return ExtensionList.lookupSingleton(Scheduler.class);
    }

    /** The latest pass; null before the first, and while the mode is off. */
    public @Nullable PassReport report() {
        return report;
    }

    /** Uses the memory between passes, which wait meanwhile: be quick, or copy it. Never takes the queue lock. */
    public synchronized <T> T withMemory(Function<Memory, T> use) {
        return use.apply(memory);
    }

    /** These victims run on after all, so the taker may look for others. */
    public void withdrawPreemption(Ticket taker, List<Ticket> spared) {
        changeMemory(known -> {
            known.withdrawNomination(taker.id());
            spared.forEach(victim -> known.withdrawEviction(victim.id()));
        });
        Jenkins.get().getQueue().scheduleMaintenance();
    }

    synchronized void changeMemory(Consumer<Memory> change) {
        change.accept(memory);
    }

    synchronized void restore(Memory restored) {
        memory = restored;
    }

    /** Plans one pass of the queue, under its lock. */
    synchronized Instructions plan(
            List<Queue.BuildableItem> buildable, List<Queue.Item> parked, Instructions previous) {
        long began = System.nanoTime();
        Policy policy = FairlaneSettings.get().policy();
        if (policy.mode() == Mode.OFF) {
            report = null;
            Listeners.tell(ScheduleListener::switchedOff);
            bookkeeper.forget();
            census.forget();
            return Instructions.STOCK;
        }
        // Read first: a block that finishes resuming later may already have been counted without its load.
        Phase phase = phase();
        double now = SchedulerClock.get().now();
        Computer[] computers = Jenkins.get().getComputers();
        QueueScan intake = new QueueScan(buildable, parked, now);
        ExecutorScan.Count count = census.take(computers, intake.resumed(), now);
        Map<String, Ticket> tickets =
                new HashMap<>(2 * (intake.waiting().size() + count.seats().size()));
        count.seats().forEach(seat -> tickets.put(seat.ticket().id(), seat.ticket()));
        intake.waiting().forEach(entry -> tickets.put(entry.ticket().id(), entry.ticket()));
        Fleet fleet = fleetReader.read(policy, computers, labelsInUse(intake, count));
        boolean stalled = bookkeeper.settle(count.seats(), fleet, memory, refusals, now);
        Snapshot seen = snapshot(now, phase, fleet, intake, count);
        if (!policy.enforced()) {
            publish(new PassReport(seen, Pass.plan(seen, memory), tickets, Map.of(), System.nanoTime() - began));
            return Instructions.STOCK;
        }

        Negotiation.Result result = Negotiation.of(seen, memory, refusals, new JenkinsGatekeeper(fleetReader, intake));
        Snapshot snapshot = result.snapshot();
        Plan plan = result.plan();
        Dispatch dispatch = new Dispatch(snapshot, plan, intake, previous);
        bookkeeper.offered(dispatch.offers(), plan, dispatch.whole(), memory);
        if (result.agreed() && dispatch.whole()) {
            plan.preemptions().forEach(preemption -> preempt(preemption, tickets, now));
        }
        // Jenkins makes no pass when a build starts. But asking for one after a pass that achieved nothing would spin.
        boolean moreToDo =
                !plan.starts().isEmpty() || plan.nextPassAt() <= now && result.agreed() || dispatch.releases();
        if (moreToDo && !stalled) {
            Jenkins.get().getQueue().scheduleMaintenance();
        }
        publish(new PassReport(snapshot, plan, tickets, dispatch.parked(), System.nanoTime() - began));
        return dispatch.instructions();
    }

    private static Set<String> labelsInUse(QueueScan intake, ExecutorScan.Count count) {
        Set<String> labels = new HashSet<>();
        intake.waiting().forEach(entry -> labels.add(entry.ticket().label()));
        count.seats().forEach(seat -> labels.add(seat.ticket().label()));
        Endings.get().unread().forEach(ticket -> labels.add(ticket.label()));
        return labels;
    }

    private static Snapshot snapshot(double now, Phase phase, Fleet fleet, QueueScan intake, ExecutorScan.Count count) {
        List<Running> running = new ArrayList<>(count.seats().size());
        count.seats().forEach(seat -> running.add(seat.running(fleet)));
        List<Task> waiting = new ArrayList<>(intake.waiting().size());
        intake.waiting().forEach(entry -> waiting.add(entry.ticket().task(fleet)));
        waiting.sort(Task.BY_SUBMISSION);
        return new Snapshot(
                now, phase, fleet, count.offline(), CpuSampler.get().samples(now), running, waiting, Map.of());
    }

    private static Phase phase() {
        if (Resumption.get().underWay()) {
            return Phase.RESUMING;
        }
        return Jenkins.get().isQuietingDown() || Jenkins.get().isTerminating() ? Phase.QUIETING_DOWN : Phase.NORMAL;
    }

    private void preempt(Preemption preemption, Map<String, Ticket> tickets, double now) {
        memory.preempted(preemption, now);
        Ticket taker = tickets.get(preemption.taker().task().id());
        List<Ticket> victims = preemption.victims().stream()
                .map(victim -> tickets.get(victim.task().id()))
                .toList();
        Listeners.tell(listener -> listener.preempt(preemption, taker, victims));
    }

    private void publish(PassReport passed) {
        report = passed;
        Listeners.tell(listener -> listener.passed(passed));
    }
}
