package io.jenkins.plugins.fairlane.dispatch;

import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.util.VersionNumber;
import io.jenkins.plugins.fairlane.engine.demand.Parking;
import io.jenkins.plugins.fairlane.engine.demand.QueueCosts;
import io.jenkins.plugins.fairlane.engine.demand.Visibility;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.scan.QueueScan;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import jenkins.util.SystemProperties;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** One plan as the dispatchers and the balancer look it up, in constant time, by queue item. */
@Restricted(NoExternalUse.class)
public final class Dispatch {
    public static final String PARK_ABOVE_MILLIS = "io.jenkins.plugins.fairlane.parkAboveMillis";

    /** Since 2.532, Jenkins blocks each blocked item anew in every pass. */
    private static final boolean REBLOCKS = Optional.ofNullable(Jenkins.getVersion())
            .filter(version -> version.isOlderThan(new VersionNumber("2.532")))
            .isEmpty();

    /** The dispatchers whose source shows that they never ask whether another item is blocked or buildable. */
    private static final Pattern INDIFFERENT = Pattern.compile("(io\\.jenkins\\.plugins\\.fairlane"
            + "|org\\.jenkinsci\\.plugins\\.(durabletask|workflow)|com\\.cloudbees\\.hudson\\.plugins\\.folder"
            + "|jenkins\\.(branch|advancedqueue)|org\\.jenkins\\.plugins\\.lockableresources"
            + "|hudson\\.plugins\\.throttleconcurrents)\\..*");

    private static final ClassValue<Boolean> IS_INDIFFERENT = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return INDIFFERENT.matcher(type.getName()).matches();
        }
    };

    private static final int AFTER_THE_STARTS = Integer.MAX_VALUE - 1;

    private final Plan plan;
    private final Fleet fleet;
    private final QueueScan queued;
    private final Function<Task, @Nullable Reason> reasons;

    /** By item id, for all but the tasks that the plan leaves waiting. */
    private final Map<Long, Instruction> byItem = new HashMap<>();

    private final List<Offer> offers = new ArrayList<>();
    private final Set<String> parked;
    private final boolean releases;
    private final boolean parks;
    private final boolean parksAny;
    private boolean whole = true;

    /**
     * @param first whether the pass before had no dispatch
     * @param reasons those of whichever plan is the latest when somebody asks
     */
    public Dispatch(
            Snapshot snapshot,
            Plan plan,
            QueueScan queued,
            boolean first,
            int queueLength,
            Function<Task, @Nullable Reason> reasons) {
        this.plan = plan;
        this.fleet = snapshot.fleet();
        this.queued = queued;
        this.reasons = reasons;

        boolean jobsAreWatched = watchesQueuedJobs();
        parked = Parking.of(
                snapshot,
                plan,
                task -> visibility(queued.entry(task.id()), first, jobsAreWatched),
                new QueueCosts(
                        queueLength, REBLOCKS, SystemProperties.getInteger(PARK_ABOVE_MILLIS, QueueCosts.SLOW_MILLIS)));
        long stayParked =
                parked.stream().filter(id -> queued.entry(id).parked()).count();
        releases = stayParked < queued.parked();
        parks = stayParked < parked.size();
        plan.starts().forEach(this::offer);
        queued.unready()
                .forEach((item, link) -> byItem.put(
                        item.getId(),
                        link == Progress.Link.LEFT_OVER
                                ? Instruction.hold(Blockage.LEFT_OVER, true)
                                : Instruction.hold(Blockage.RESUMING, !(item instanceof Queue.BuildableItem))));
        parksAny = !parked.isEmpty() || byItem.values().stream().anyMatch(Instruction::parked);
    }

    /** Null for an item that is left to stock Jenkins, or that no pass has seen. */
    public @Nullable Instruction of(Queue.Item item) {
        Instruction own = byItem.isEmpty() ? null : byItem.get(item.getId());
        QueueScan.Entry entry = own == null ? queued.entry(item) : null;
        return entry == null
                ? own
                : Instruction.hold(
                        new Blockage(entry.task(), entry.ticket(), reasons),
                        !parked.isEmpty() && parked.contains(entry.id()));
    }

    /** Null unless the item is to be parked. */
    public @Nullable Blockage parking(Queue.Item item) {
        Instruction instruction = parksAny ? of(item) : null;
        return instruction != null && instruction.parked() ? instruction.cause() : null;
    }

    public boolean parksAny() {
        return parksAny;
    }

    /** Whether the item is about to start, or has had others stopped so that it can. */
    public boolean startsShortly(Queue.Item item) {
        QueueScan.Entry entry = queued.entry(item);
        if (entry == null || byItem.containsKey(item.getId())) {
            return entry != null;
        }
        Reason reason = reasons.apply(entry.task());
        return reason != null && reason.obstacle() == Obstacle.CLEAN_UP;
    }

    /** Resumed blocks first, then the planned starts; what is left to stock Jenkins takes only what they leave. */
    public void sort(List<Queue.BuildableItem> buildable, int parkedItems) {
        if (!offers.isEmpty() || queued.size() < buildable.size() + parkedItems) {
            sort(buildable);
        }
    }

    /** The other items keep their order, which holds on the agents that are left to Jenkins. */
    public void sort(List<Queue.BuildableItem> buildable) {
        buildable.sort(Comparator.comparingInt(this::position));
    }

    /** The agents as the plan has seen them. */
    public Fleet fleet() {
        return fleet;
    }

    /** Whether the plan leaves the item waiting for enforced agents, and so may have held others back for it. */
    public boolean leavesWaiting(Queue.Item item) {
        QueueScan.Entry entry = byItem.containsKey(item.getId()) ? null : queued.entry(item);
        return entry != null && fleet.enforcesAnyOf(entry.ticket().state().label());
    }

    /** Whether it can serve another pass as it is. */
    public boolean holdsFor(Plan latest) {
        return latest == plan && !parks && !releases && queued.unchanged();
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
        return releases;
    }

    public Set<String> parked() {
        return parked;
    }

    private void offer(Start start) {
        QueueScan.Entry entry = queued.entry(start.task().id());
        // A parked item takes a pass to come back. The starts after it wait too, or parking would change the order.
        whole = whole && !entry.parked();
        if (whole) {
            byItem.put(
                    entry.item().getId(), new Instruction(start.host().name(), offers.size(), Blockage.SHORTLY, false));
            offers.add(new Offer(entry.item(), entry.ticket(), start));
        } else {
            byItem.put(entry.item().getId(), Instruction.hold(Blockage.SHORTLY, false));
        }
    }

    private int position(Queue.Item item) {
        Instruction own = byItem.get(item.getId());
        if (own != null || queued.entry(item) != null) {
            return own == null ? AFTER_THE_STARTS : own.position();
        }
        if (Blocks.isResumed(item.task)) {
            return -1;
        }
        return fleet.policy().mixed() ? AFTER_THE_STARTS : Integer.MAX_VALUE;
    }

    /** Whether another plugin might act on a queued job's being parked, as Build Blocker does. */
    private static boolean watchesQueuedJobs() {
        return QueueTaskDispatcher.all().stream().anyMatch(dispatcher -> !IS_INDIFFERENT.get(dispatcher.getClass()));
    }

    private Visibility visibility(QueueScan.Entry entry, boolean first, boolean jobsAreWatched) {
        if (jobsAreWatched && entry.item().task instanceof Job<?, ?>) {
            return Visibility.WATCHED;
        }
        if (entry.parked()) {
            return Visibility.PARKED;
        }
        return first || queued.isNew(entry) ? Visibility.NEW : Visibility.VISIBLE;
    }

    /**
     * @param agent where the item starts in this pass, if it does
     * @param position its place among this pass's starts
     * @param cause what every other agent is told
     */
    public record Instruction(@Nullable String agent, int position, Blockage cause, boolean parked) {
        static Instruction hold(Blockage cause, boolean parked) {
            return new Instruction(null, AFTER_THE_STARTS, cause, parked);
        }
    }

    public record Offer(Queue.Item item, Ticket ticket, Start start) {}
}
