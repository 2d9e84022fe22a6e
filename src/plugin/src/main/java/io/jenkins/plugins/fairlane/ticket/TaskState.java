package io.jenkins.plugins.fairlane.ticket;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import hudson.model.Label;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What is stored of one request for an executor, at one moment. A change makes a copy. It is no record, since XStream
 * cannot load those, and its fields' names are stored.
 */
@Restricted(NoExternalUse.class)
public final class TaskState implements Cloneable {
    private static final long NOT_QUEUED = -1;

    /** Thousands of tasks have one of a few. */
    private static final Interner<TaskSpec> SPECS = Interners.newWeakInterner();

    private Origin origin;
    private @Nullable Upstream upstream;
    private long itemId = NOT_QUEUED;

    /** The id of its first queue item. */
    private long sequence = NOT_QUEUED;

    private String label = "";
    private int executors = 1;
    private int preemptions;
    private boolean promoted;
    private @Nullable Long promotionOrder;
    private @Nullable Boolean withinTeam;
    private @Nullable Integer nice;
    private @Nullable Boolean superseded;
    private transient boolean holdsLock;

    /** When this wait began, if that was not at its submission: it was blocked first, or has given way. */
    private @Nullable Double since;

    private @Nullable Double submitted;
    private @Nullable Assignment stint;

    TaskState(Origin origin, @Nullable Upstream upstream) {
        this.origin = origin;
        this.upstream = upstream;
    }

    /** An item that Jenkins or another plugin blocks, as if it had been submitted when it was queued. A Pipeline's own has no ticket. */
    public static TaskState blocked(Queue.Item item) {
        Ticket ticket = Ticket.of(item);
        TaskState state =
                ticket == null ? new TaskState(Origin.ofItem(item), item.getAction(Upstream.class)) : ticket.state();
        BlockedStart start = ticket == null ? item.getAction(BlockedStart.class) : null;
        return (start == null ? state : state.waitFrom(start.since))
                .submit(SchedulerClock.get().timeOfStamp(item.getInQueueSince()));
    }

    /** An item whose wait ends then, and which is submitted then if it is still blocked. Null if its wait has not begun. */
    public static @Nullable TaskState waitingUntil(Queue.Item item, double end) {
        Ticket ticket = Ticket.of(item);
        BlockedStart start = item.getAction(BlockedStart.class);
        if (ticket == null) {
            return start == null || !(item.task instanceof Queue.FlyweightTask)
                    ? null
                    : new TaskState(Origin.ofItem(item), item.getAction(Upstream.class))
                            .queuedAs(item.getId(), "", 1)
                            .waitFrom(start.since)
                            .submit(end);
        }
        TaskState state = ticket.state();
        return state.since == null && state.submitted == null ? null : state.submit(end);
    }

    public Origin origin() {
        return origin;
    }

    /** Set if another build waits for this one's. */
    public @Nullable Upstream upstream() {
        return upstream;
    }

    public long itemId() {
        return itemId;
    }

    /** An expression; empty for any agent. */
    public String label() {
        return label;
    }

    /** How many it needs on one agent; 0 if it needs several agents, which is left to stock Jenkins. */
    public int executors() {
        return executors;
    }

    public int preemptions() {
        return preemptions;
    }

    /** When it was first free to run, as far as Jenkins and other plugins were concerned. */
    public @Nullable Double submitted() {
        return submitted;
    }

    /** Null while it waits. */
    public @Nullable Assignment assignment() {
        return stint;
    }

    public @Nullable Promotion promotion() {
        int added = Objects.requireNonNullElse(nice, 0);
        return promoted
                ? new Promotion(Objects.requireNonNullElse(promotionOrder, 0L), withinTeam != null, added)
                : Promotion.ofNice(added);
    }

    public boolean spansAgents() {
        return executors == 0;
    }

    /** As people count it. Only for one that has been submitted. */
    public double waitingSince() {
        return since == null ? Objects.requireNonNull(submitted) : since;
    }

    /** For how long Jenkins or another plugin kept it from being submitted. */
    public double blockedSeconds() {
        return since == null || submitted == null ? 0 : Math.max(0, submitted - since);
    }

    public TaskRequest request() {
        TaskRequest request = origin.request(upstream == null ? null : upstream.priority);
        return request.withInheritedGrant(upstream == null ? null : upstream.granted)
                .at(request.block(), label);
    }

    /** Its spec, leaving aside the defaults that depend on its agents. */
    public TaskSpec specAnywhere(Policy policy) {
        return TaskSpec.of(policy, origin.job(), request(), policy.topLevel());
    }

    /** @param home the pool that its label belongs to */
    public Task toTask(Policy policy, Pool home) {
        return toTask(SPECS.intern(TaskSpec.of(policy, origin.job(), request(), home)));
    }

    Task toTask(TaskSpec spec) {
        boolean awaited = upstream != null && !(upstream.untilStart && stint != null);
        return new Task(
                origin.id(),
                sequence,
                origin.job(),
                origin.block(),
                superseded == null ? origin.build() : origin.build().asSuperseded(holdsLock),
                label,
                Objects.requireNonNullElse(submitted, 0.0),
                awaited && origin.enclosingBlock() == null ? upstream.block : origin.enclosingBlock(),
                Math.max(1, executors),
                spec,
                preemptions,
                promotion());
    }

    /** Whether it has the other's spec under any policy. */
    boolean asksAs(TaskState other) {
        return origin == other.origin && upstream == other.upstream && label.equals(other.label);
    }

    /** Whether it can go with this item: it is new, or it is the item's own and has come back from disk. */
    boolean isFor(Queue.Item item) {
        return itemId == NOT_QUEUED || itemId == item.getId();
    }

    /** @param next null to undo it */
    public TaskState promote(@Nullable Promotion next) {
        Promotion asked = next != null && next.isAskedFor() ? next : null;
        return with(copy -> {
            copy.promoted = asked != null;
            copy.promotionOrder = asked == null || asked.order() == 0 ? null : asked.order();
            copy.withinTeam = asked != null && asked.withinTeam() ? Boolean.TRUE : null;
            copy.nice = next == null || next.nice() == 0 ? null : next.nice();
        });
    }

    /** Its next attempt: the same task, with its place in the queue. */
    public TaskState afterPreemption() {
        return with(copy -> {
            copy.itemId = NOT_QUEUED;
            copy.preemptions++;
            copy.since = null;
            copy.stint = null;
        });
    }

    /** Its job has a new full name. */
    public TaskState movedTo(String job) {
        return from(origin.movedTo(job), upstream);
    }

    public TaskState relabel(@Nullable Label assigned) {
        String expression = new TaskLabel(assigned).expression();
        return expression.equals(label) ? this : queuedAs(itemId, expression, executors);
    }

    /** Free to run from then, unless it has been before. */
    public TaskState submit(double time) {
        return submitted == null ? with(copy -> copy.submitted = time) : this;
    }

    /** On an executor from then, unless it has been before. */
    public TaskState start(String agent, double time) {
        return stint == null ? submit(time).assign(new Assignment(agent, time, null, null)) : this;
    }

    /** Off its executor from then, even if nobody saw it start. */
    TaskState end(String agent, double time, Outcome outcome) {
        return submit(time)
                .assign(
                        stint == null
                                ? new Assignment(agent, time, time, outcome)
                                : new Assignment(stint.agent, stint.started, time, outcome));
    }

    /** @param withLock whether its build holds a lock that another waits for */
    TaskState supersede(boolean withLock) {
        return superseded != null && holdsLock == withLock
                ? this
                : with(copy -> {
                    copy.superseded = Boolean.TRUE;
                    copy.holdsLock = withLock;
                });
    }

    /** Its wait counts from then, unless it has begun before. */
    TaskState waitFrom(double time) {
        return since == null ? with(copy -> copy.since = time) : this;
    }

    /** @param next null if Jenkins has taken back an executor before the task could use it */
    TaskState assign(@Nullable Assignment next) {
        return with(copy -> copy.stint = next);
    }

    /** It asks for something else, or another build waits for it. */
    TaskState from(Origin source, @Nullable Upstream waiting) {
        return source == origin && waiting == upstream
                ? this
                : with(copy -> {
                    copy.origin = source;
                    copy.upstream = waiting;
                });
    }

    TaskState queuedAs(long item, String expression, int executorsOnOneAgent) {
        return with(copy -> {
            copy.itemId = item;
            copy.sequence = sequence == NOT_QUEUED ? item : sequence;
            copy.label = expression;
            copy.executors = executorsOnOneAgent;
        });
    }

    /** The same request as an earlier one, on this one's queue item. */
    TaskState takeOver(TaskState earlier) {
        return earlier.with(copy -> {
            copy.itemId = itemId;
            copy.executors = executors;
            if (earlier.sequence == NOT_QUEUED) {
                copy.sequence = sequence;
                copy.label = label;
            }
            copy.since = earlier.since == null ? since : earlier.since;
            copy.submitted = earlier.submitted == null ? submitted : earlier.submitted;
            copy.stint = earlier.stint == null ? stint : earlier.stint;
        });
    }

    private TaskState with(Consumer<TaskState> change) {
        try {
            TaskState copy = (TaskState) super.clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
