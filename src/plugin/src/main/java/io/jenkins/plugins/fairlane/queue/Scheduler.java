package io.jenkins.plugins.fairlane.queue;

import com.google.common.base.Suppliers;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.dispatch.Dispatch;
import io.jenkins.plugins.fairlane.dispatch.JenkinsGatekeeper;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.pass.CachingPlanner;
import io.jenkins.plugins.fairlane.engine.pass.LockableTotals;
import io.jenkins.plugins.fairlane.engine.pass.Negotiation;
import io.jenkins.plugins.fairlane.engine.pass.QuietDown;
import io.jenkins.plugins.fairlane.engine.pass.Refusals;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.Comparison;
import io.jenkins.plugins.fairlane.fleet.CloudReader;
import io.jenkins.plugins.fairlane.fleet.FleetReader;
import io.jenkins.plugins.fairlane.fleet.Readings;
import io.jenkins.plugins.fairlane.scan.ExecutorScan;
import io.jenkins.plugins.fairlane.scan.QueueScan;
import io.jenkins.plugins.fairlane.scan.Tickets;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.Triggers;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Runs the engine on Jenkins' queue. Its memory belongs to the {@link StateWriter}. */
@Extension
@Restricted(NoExternalUse.class)
public final class Scheduler {
    /** Passes come every five seconds. An older one means that they fail, and no agent would ever shorten its queue. */
    private static final double STALE_SECONDS = 60;

    private final FleetReader fleetReader = new FleetReader();
    private final Refusals refusals = new Refusals();
    private final Bookkeeper bookkeeper = new Bookkeeper();
    private final CachingPlanner planner = new CachingPlanner();
    private final CachingPlanner observer = new CachingPlanner();
    private final WaitTimeouts timeouts = new WaitTimeouts();
    private Memory memory = new Memory();
    private QueueScan queued = new QueueScan();
    private ExecutorScan executors = new ExecutorScan();
    private @Nullable Dispatch latest;
    private volatile @Nullable PassReport report;
    private volatile Set<String> leftToStock = Set.of();

    /** By task id. Jenkins asks for every item's when somebody looks at the queue, and only then is a plan indexed. */
    private volatile Supplier<Map<String, Verdict>> verdicts = Map::of;

    public static Scheduler get() {
        return ExtensionList.lookupSingleton(Scheduler.class);
    }

    /** The latest pass; null before the first, and while the mode is off. */
    public @Nullable PassReport report() {
        return report;
    }

    /** The same, as long as it still describes the queue. */
    public @Nullable PassReport recentReport() {
        PassReport known = report;
        return known != null && SchedulerClock.get().now() - known.snapshot().now() < STALE_SECONDS ? known : null;
    }

    /** The latest pass and the memory that goes with it. For background threads: it waits for the queue lock. */
    public Frozen freeze() {
        return StateWriter.call(() -> new Frozen(report, memory.freeze()));
    }

    /** Has the writer change the memory. */
    public void post(Consumer<Memory> change) {
        StateWriter.post(() -> {
            forgetPlans();
            change.accept(memory);
        });
    }

    /**
     * Learns from a task that has been killed, which a pass would do only once its log may be closed. It waits for the
     * queue lock.
     *
     * @return what the task books from now on
     */
    public Size learnKill(Ticket ticket) {
        return StateWriter.call(() -> {
            PassReport known = report;
            if (known == null || !known.snapshot().fleet().knows(ticket.state().label())) {
                return Size.NONE;
            }
            Task task = ticket.task(known.snapshot().fleet());
            forgetPlans();
            bookkeeper.learnKill(ticket, task, memory);
            return memory.jobs().sizes().needsOf(task).known();
        });
    }

    /** Whether items that no plan covers wait for the label. */
    public boolean leavesToStock(String label) {
        return leftToStock.contains(label);
    }

    /** Jenkins' own label of a task that waits in the latest pass. For the writer. */
    public TaskLabel labelOf(Task task) {
        return queued.labels().get(task.label());
    }

    void restore(Memory restored) {
        StateWriter.write(() -> {
            forgetPlans();
            memory = restored;
        });
    }

    /**
     * Plans one pass of the queue. Null if that is left to stock Jenkins. For the writer.
     *
     * @param blocked how many items were blocked when it began, parked ones among them
     */
    public @Nullable Dispatch plan(List<Queue.BuildableItem> buildable, List<Queue.Item> parked, int blocked) {
        long began = System.nanoTime();
        Policy policy = FairlaneSettings.get().policy();
        Resumption.get().review();
        Triggers.get()
                .review(() -> Stream.concat(
                        Ticket.among(Stream.concat(buildable.stream(), parked.stream())), ExecutorScan.tickets()));
        if (policy.mode() == Mode.OFF) {
            // Tickets from before are used again when the mode changes back.
            Renames.get().applyTo(ExecutorScan::tickets);
            switchOff();
            return null;
        }
        double now = SchedulerClock.get().now();
        Computer[] computers = Jenkins.get().getComputers();
        Dispatch previous = latest;
        // A pass that fails leaves no dispatch to be used again.
        latest = null;
        do {
            queued.take(buildable, parked, now);
            executors.take(computers, queued, now);
            // After a rename the scans have copied the old names.
        } while (Renames.get().applyTo(() -> executors.occupied().stream().map(ExecutorScan.Occupied::ticket)));
        Phase phase = phase();
        Fleet fleet = fleetReader.read(policy, computers, labelsInUse(), queued.labels(), phase, now);
        leftToStock = queued.leftToStock();
        boolean stalled = bookkeeper.settle(executors.occupied(), fleet, memory, refusals, now);
        Snapshot scanned = CloudReader.get()
                .agents()
                .observe(new Snapshot(
                        now,
                        phase,
                        fleet,
                        fleetReader.offline(),
                        Readings.get().samples(now),
                        executors.running(fleet),
                        queued.tasks(fleet),
                        Map.of(),
                        Provisioning.NONE,
                        Map.of()));
        Snapshot seen = LockableTotals.addTo(scanned, LockableLabels.ifInstalled());
        memory.jobs().nesting().learnFrom(seen);
        Tickets tickets = new Tickets(queued, executors);
        QuietDown quietDown = new QuietDown(
                seen, task -> Queue.isBlockedByShutdown(queued.entry(task.id()).item().task));
        if (!policy.enforcedAnywhere()) {
            Plan plan = quietDown.complete(planner.plan(quietDown.startable(), memory));
            publish(new PassReport(
                    seen, plan, tickets, Set.of(), new Comparison(seen, plan), System.nanoTime() - began));
            return null;
        }

        Negotiation.Result result = Negotiation.of(
                quietDown.startable(), memory, refusals, new JenkinsGatekeeper(fleetReader, queued), planner);
        Snapshot snapshot = seen.withRefusals(result.snapshot().refusals());
        Plan plan = quietDown.complete(result.plan());
        Dispatch dispatch = previous != null && previous.holdsFor(plan)
                ? previous
                : new Dispatch(snapshot, plan, queued, previous == null, buildable.size() + blocked, this::reasonOf);
        latest = dispatch;
        carryOut(result, dispatch, tickets, stalled);
        Comparison observed = Comparison.beside(result.snapshot(), plan, memory, observer);
        publish(new PassReport(snapshot, plan, tickets, dispatch.parked(), observed, System.nanoTime() - began));
        return dispatch;
    }

    /** @param stalled whether Jenkins made none of the starts that the pass before had offered */
    private void carryOut(Negotiation.Result result, Dispatch dispatch, Tickets tickets, boolean stalled) {
        Plan plan = result.plan();
        double now = result.snapshot().now();
        bookkeeper.offered(dispatch.offers(), plan, dispatch.whole(), memory);
        if (result.agreed() && dispatch.whole()) {
            plan.preemptions().forEach(preemption -> preempt(preemption, tickets, now));
        }
        if (result.agreed()) {
            timeouts.fail(plan.timedOut(), tickets);
        }
        // Jenkins makes no pass when a build starts. But asking for one after a pass that achieved nothing would spin.
        boolean moreToDo =
                !plan.starts().isEmpty() || plan.nextPassAt() <= now && result.agreed() || dispatch.releases();
        if (moreToDo && !stalled) {
            StateWriter.requestPass();
        }
    }

    private @Nullable Reason reasonOf(Task task) {
        Verdict verdict = verdicts.get().get(task.id());
        return verdict == null ? null : verdict.reason();
    }

    private void forgetPlans() {
        planner.forget();
        observer.forget();
    }

    private void switchOff() {
        bookkeeper.forget();
        if (report != null) {
            report = null;
            verdicts = Map::of;
            queued = new QueueScan();
            executors = new ExecutorScan();
            latest = null;
            forgetPlans();
            ScheduleListener.tell(ScheduleListener::switchedOff);
        }
    }

    private Set<String> labelsInUse() {
        Set<String> labels = new HashSet<>(queued.labels().keySet());
        labels.addAll(executors.labels());
        labels.addAll(memory.jobs().nesting().labels());
        Endings.get().unread().forEach(ticket -> labels.add(ticket.state().label()));
        return labels;
    }

    private static Phase phase() {
        if (Resumption.get().underWay()) {
            return Phase.RESUMING;
        }
        return Jenkins.get().isQuietingDown() || Jenkins.get().isTerminating() ? Phase.QUIETING_DOWN : Phase.NORMAL;
    }

    private void preempt(Preemption preemption, Tickets tickets, double now) {
        memory.preempted(preemption, now);
        Ticket taker = tickets.of(preemption.taker().task());
        List<Ticket> victims = preemption.victims().stream()
                .map(victim -> tickets.of(victim.task()))
                .toList();
        ScheduleListener.tell(listener -> listener.preempt(preemption, taker, victims));
    }

    private void publish(PassReport passed) {
        verdicts = Suppliers.memoize(passed.plan()::verdictsByTask);
        report = passed;
        CloudReader clouds = CloudReader.get();
        if (clouds.agents().adopt(passed.plan())) {
            StateWriter.requestPass();
        }
        Snapshot snapshot = passed.snapshot();
        double nextChange = Math.min(
                snapshot.fleet().timetable().nextChange(), clouds.orders().nextChange(snapshot.now()));
        SchedulerClock.get().passAt(Math.min(passed.plan().periodEndsAt(), nextChange));
        ScheduleListener.tell(listener -> listener.passed(passed));
    }

    /** @param memory does its copying on the thread that asks for it */
    public record Frozen(@Nullable PassReport report, Supplier<SavedMemory> memory) {}
}
