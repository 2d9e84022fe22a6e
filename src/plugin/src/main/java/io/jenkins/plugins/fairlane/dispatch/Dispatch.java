package io.jenkins.plugins.fairlane.dispatch;

import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.util.VersionNumber;
import io.jenkins.plugins.fairlane.dispatch.Instructions.Instruction;
import io.jenkins.plugins.fairlane.engine.demand.Parking;
import io.jenkins.plugins.fairlane.engine.demand.QueueCosts;
import io.jenkins.plugins.fairlane.engine.demand.Visibility;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.scan.QueueScan;
import io.jenkins.plugins.fairlane.scan.WaitingTasks;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import jenkins.util.SystemProperties;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Turns one plan into instructions for queue items. */
@Restricted(NoExternalUse.class)
public final class Dispatch {
    public static final String PARK_ABOVE_MILLIS = "io.jenkins.plugins.fairlane.parkAboveMillis";

    /** Since then, Jenkins blocks each blocked item anew in every pass. */
    private static final VersionNumber REBLOCKS_SINCE = new VersionNumber("2.532");

    /** The dispatchers whose source shows that they never ask whether another item is blocked or buildable. */
    private static final Pattern INDIFFERENT = Pattern.compile("(io\\.jenkins\\.plugins\\.fairlane"
            + "|org\\.jenkinsci\\.plugins\\.(durabletask|workflow)|com\\.cloudbees\\.hudson\\.plugins\\.folder"
            + "|jenkins\\.(branch|advancedqueue)|org\\.jenkins\\.plugins\\.lockableresources"
            + "|hudson\\.plugins\\.throttleconcurrents)\\..*");

    private final Plan plan;
    private final Instructions instructions;
    private final List<Offer> offers = new ArrayList<>();
    private final Map<String, Reason> parked;
    private boolean whole = true;
    private boolean releases;
    private boolean parks;

    public Dispatch(Snapshot snapshot, Plan plan, WaitingTasks queued, Instructions previous, int queueLength) {
        this.plan = plan;

        VersionNumber version = Jenkins.getVersion();
        boolean jobsAreWatched = watchesQueuedJobs();
        parked = Parking.of(
                snapshot,
                plan,
                task -> visibility(queued.entry(task), previous, jobsAreWatched),
                new QueueCosts(
                        queueLength,
                        version == null || !version.isOlderThan(REBLOCKS_SINCE),
                        SystemProperties.getInteger(PARK_ABOVE_MILLIS, QueueCosts.SLOW_MILLIS)));
        boolean onlyHolds =
                plan.starts().isEmpty() && parked.isEmpty() && queued.scan().allVisible();
        instructions = onlyHolds
                ? Instructions.holding(queued.scan().size(), () -> tabulate(queued))
                : Instructions.of(tabulate(queued));
    }

    private InstructionTable tabulate(WaitingTasks queued) {
        InstructionTable table = new InstructionTable(queued.scan().size());
        for (Start start : plan.starts()) {
            QueueScan.Entry entry = queued.entry(start.task());
            // A parked item takes a pass to come back. The starts after it wait too, or parking would change the order.
            whole = whole && !entry.parked();
            if (whole) {
                table.put(entry.itemId(), Instruction.start(start.host().name(), offers.size()));
                offers.add(new Offer(entry.item(), entry.ticket(), start));
            } else {
                table.put(entry.itemId(), Instruction.hold(Blockage.SHORTLY, false));
            }
        }
        // Tasks of one shape share their reason, and so can share their instruction.
        Map<Reason, Instruction> whileVisible = new IdentityHashMap<>();
        Map<Reason, Instruction> whileParked = new IdentityHashMap<>();
        for (Wait wait : plan.waits()) {
            QueueScan.Entry entry = queued.entry(wait.task());
            boolean park = !parked.isEmpty() && parked.containsKey(wait.task().id());
            releases |= !park && entry.parked();
            parks |= park && !entry.parked();
            table.put(
                    entry.itemId(),
                    wait.reason() instanceof Reason.Refused
                            ? Instruction.hold(new Blockage(wait.reason(), entry.ticket()), park)
                            : (park ? whileParked : whileVisible)
                                    .computeIfAbsent(
                                            wait.reason(), reason -> Instruction.hold(new Blockage(reason), park)));
        }
        Blockage resuming = new Blockage(new Reason.Resuming());
        queued.scan()
                .unknown()
                .forEach(item ->
                        table.put(item.getId(), Instruction.hold(resuming, !(item instanceof Queue.BuildableItem))));
        queued.scan().leftOver().forEach(item -> table.put(item.getId(), Instruction.hold(Blockage.LEFT_OVER, true)));
        return table;
    }

    /** Whether it can serve another pass as it is. */
    public boolean holdsFor(Plan latest, QueueScan items) {
        return latest == plan && !parks && !releases() && items.unchanged();
    }

    public Instructions instructions() {
        return instructions;
    }

    /** The starts that Jenkins can make in this pass. */
    public List<Offer> offers() {
        return offers;
    }

    /** Whether those are all of the plan's starts. */
    public boolean whole() {
        return whole;
    }

    /** Whether parked items come back in the next pass. */
    public boolean releases() {
        return releases || !whole;
    }

    public Map<String, Reason> parked() {
        return parked;
    }

    /** Whether another plugin might act on a queued job's being parked, as Build Blocker does. */
    private static boolean watchesQueuedJobs() {
        return QueueTaskDispatcher.all().stream()
                .anyMatch(dispatcher ->
                        !INDIFFERENT.matcher(dispatcher.getClass().getName()).matches());
    }

    private static Visibility visibility(QueueScan.Entry entry, Instructions previous, boolean jobsAreWatched) {
        if (jobsAreWatched && entry.item().task instanceof Job<?, ?>) {
            return Visibility.WATCHED;
        }
        if (entry.parked()) {
            return Visibility.PARKED;
        }
        return previous.of(entry.itemId()) == null ? Visibility.NEW : Visibility.VISIBLE;
    }

    public record Offer(Queue.Item item, Ticket ticket, Start start) {}
}
