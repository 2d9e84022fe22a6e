package io.jenkins.plugins.fairlane.ticket;

import hudson.model.Label;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What is stored of one request for an executor, at one moment.
 *
 * @param upstream set if another build waits for this one's
 * @param sequence the id of its first queue item
 * @param label an expression; empty for any agent
 * @param executors how many it needs on one agent; 0 if it needs several agents, which is left to stock Jenkins
 * @param since when this wait began, if that was not at its submission: it was blocked first, or has given way
 * @param submitted when it was first free to run, as far as Jenkins and other plugins were concerned
 * @param assignment null while it waits
 */
@Restricted(NoExternalUse.class)
public record TaskState(
        Origin origin,
        @Nullable Upstream upstream,
        long itemId,
        long sequence,
        String label,
        int executors,
        int preemptions,
        @Nullable Promotion promotion,
        @Nullable Double since,
        @Nullable Double submitted,
        @Nullable Assignment assignment) {
    private static final long NOT_QUEUED = -1;

    static TaskState of(Origin origin, @Nullable Upstream upstream) {
        return new TaskState(origin, upstream, NOT_QUEUED, NOT_QUEUED, "", 1, 0, null, null, null, null);
    }

    /** An item that Jenkins or another plugin blocks, as if it had been submitted when it was queued. A Pipeline's own has no ticket. */
    public static TaskState blocked(Queue.Item item) {
        Ticket ticket = Ticket.of(item);
        TaskState state = ticket == null ? of(Origin.ofItem(item), item.getAction(Upstream.class)) : ticket.state();
        BlockedStart start = ticket == null ? item.getAction(BlockedStart.class) : null;
        return (start == null ? state : state.waitFrom(start.since()))
                .submit(SchedulerClock.get().timeOfStamp(item.getInQueueSince()));
    }

    public boolean spansAgents() {
        return executors == 0;
    }

    public TaskRequest request() {
        return origin.request(upstream == null ? null : upstream.priority())
                .withInheritedGrant(upstream == null ? null : upstream.granted());
    }

    /** Its spec, leaving aside the defaults that depend on its agents. */
    public TaskSpec specAnywhere(Policy policy) {
        return TaskSpec.of(policy, origin.job(), request(), policy.topLevel());
    }

    /** @param next null to undo it */
    public TaskState promote(@Nullable Promotion next) {
        return new TaskState(
                origin, upstream, itemId, sequence, label, executors, preemptions, next, since, submitted, assignment);
    }

    /** Its wait counts from then, unless it has begun before. */
    TaskState waitFrom(double time) {
        return since != null
                ? this
                : new TaskState(
                        origin,
                        upstream,
                        itemId,
                        sequence,
                        label,
                        executors,
                        preemptions,
                        promotion,
                        time,
                        submitted,
                        assignment);
    }

    /** As people count it. Only for one that has been submitted. */
    public double waitingSince() {
        return since == null ? Objects.requireNonNull(submitted) : since;
    }

    /** For how long Jenkins or another plugin kept it from being submitted. */
    public double blockedSeconds() {
        return since == null || submitted == null ? 0 : Math.max(0, submitted - since);
    }

    /** Its job's options have been edited. */
    TaskState withJobOptions(Options options) {
        return from(origin.withJobOptions(options), upstream);
    }

    /** Another request has been merged into its own. */
    TaskState withFacts(BuildFacts facts) {
        Origin merged = origin.withFacts(facts);
        return merged == origin ? this : from(merged, upstream);
    }

    /** Its next attempt: the same task, with its place in the queue. */
    public TaskState afterPreemption() {
        return new TaskState(
                origin,
                upstream,
                NOT_QUEUED,
                sequence,
                label,
                executors,
                preemptions + 1,
                promotion,
                null,
                submitted,
                null);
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
        return submitted == null ? timed(time, assignment) : this;
    }

    /** On an executor from then, unless it has been before. */
    public TaskState start(String agent, double time) {
        return assignment == null ? submit(time).assign(new Assignment(agent, time, null, null)) : this;
    }

    /** @param next null if Jenkins has taken back an executor before the task could use it */
    TaskState assign(@Nullable Assignment next) {
        return timed(submitted, next);
    }

    TaskState from(Origin source, @Nullable Upstream waiting) {
        return new TaskState(
                source,
                waiting,
                itemId,
                sequence,
                label,
                executors,
                preemptions,
                promotion,
                since,
                submitted,
                assignment);
    }

    /** Whether it can go with this item: it is new, or it is the item's own and has come back from disk. */
    boolean isFor(Queue.Item item) {
        return itemId == NOT_QUEUED || itemId == item.getId();
    }

    TaskState queuedAs(long item, String expression, int executorsOnOneAgent) {
        long first = sequence == NOT_QUEUED ? item : sequence;
        return new TaskState(
                origin,
                upstream,
                item,
                first,
                expression,
                executorsOnOneAgent,
                preemptions,
                promotion,
                since,
                submitted,
                assignment);
    }

    /** The same request as an earlier one, on this one's queue item. */
    TaskState takeOver(TaskState earlier) {
        TaskState queued = earlier.sequence == NOT_QUEUED ? this : earlier;
        return new TaskState(
                earlier.origin,
                earlier.upstream,
                itemId,
                queued.sequence,
                queued.label,
                executors,
                earlier.preemptions,
                earlier.promotion,
                earlier.since == null ? since : earlier.since,
                earlier.submitted == null ? submitted : earlier.submitted,
                earlier.assignment == null ? assignment : earlier.assignment);
    }

    /** @param home the pool that its label belongs to */
    public Task toTask(Policy policy, Pool home) {
        return toTask(TaskSpec.of(policy, origin.job(), request(), home));
    }

    /** Whether it has the other's spec under any policy. */
    boolean asksAs(TaskState other) {
        return origin == other.origin && upstream == other.upstream;
    }

    Task toTask(TaskSpec spec) {
        boolean awaited = upstream != null && !(upstream.untilStart() && assignment != null);
        return new Task(
                origin.id(),
                sequence,
                origin.job(),
                origin.block(),
                origin.build(),
                label,
                Objects.requireNonNullElse(submitted, 0.0),
                awaited && origin.enclosingBlock() == null ? upstream.block() : origin.enclosingBlock(),
                Math.max(1, executors),
                spec,
                preemptions,
                promotion);
    }

    private TaskState timed(@Nullable Double time, @Nullable Assignment next) {
        return new TaskState(
                origin, upstream, itemId, sequence, label, executors, preemptions, promotion, since, time, next);
    }
}
