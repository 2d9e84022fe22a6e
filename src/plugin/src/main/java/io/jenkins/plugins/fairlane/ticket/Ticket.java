package io.jenkins.plugins.fairlane.ticket;

import hudson.model.InvisibleAction;
import hudson.model.Label;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import java.util.Objects;
import org.jenkinsci.plugins.workflow.actions.PersistentAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One request for an executor. The same instance sits on the queue item, on a Pipeline's {@code node} step and on a
 * freestyle build, and is stored with each of them.
 */
@Restricted(NoExternalUse.class)
public final class Ticket extends InvisibleAction implements PersistentAction {
    private static final long NOT_QUEUED = -1;

    private volatile Origin origin;
    private volatile @Nullable Upstream upstream;
    private volatile long itemId = NOT_QUEUED;
    private volatile long sequence = NOT_QUEUED;
    private volatile String label = "";
    private volatile int executors = 1;
    private volatile int preemptions;
    private volatile boolean promoted;
    private volatile @Nullable Double submitted;
    private volatile @Nullable Assignment stint;

    private transient volatile @Nullable LiveState live;
    private transient volatile @Nullable Resolved resolved;

    Ticket(Origin origin, @Nullable Upstream upstream) {
        this.origin = origin;
        this.upstream = upstream;
    }

    public static @Nullable Ticket of(Queue.Item item) {
        return item.getAction(Ticket.class);
    }

    /** The ticket of a {@code node} step, given the node that starts the step (not the one that starts its body). */
    public static @Nullable Ticket of(FlowNode node) {
        return node.getPersistentAction(Ticket.class);
    }

    /** The terms of a build's blocks outside any {@code withFairlane}, as far as its job and the rules set them. */
    public static TaskSpec specOfJob(Run<?, ?> run, Policy policy) {
        StoredRequest claims =
                new StoredRequest(Options.NONE, Options.NONE, FairlaneJobProperty.of(run.getParent()), run.getCauses());
        return TaskSpec.of(policy, run.getParent().getFullName(), claims.toClaims(null), policy.topLevel());
    }

    public String id() {
        return origin.id();
    }

    public Origin origin() {
        return origin;
    }

    /** The id of its queue item. */
    public long itemId() {
        return itemId;
    }

    /** Its label expression; empty for any agent. */
    public String label() {
        return label;
    }

    /** When it was first free to run, as far as Jenkins and other plugins were concerned. */
    public @Nullable Double submitted() {
        return submitted;
    }

    /** How often it has given way. */
    public int preemptions() {
        return preemptions;
    }

    /** Its time on an agent; null while it waits. */
    public @Nullable Assignment stint() {
        return stint;
    }

    /** Whether it needs executors on several agents, which Fairlane leaves to stock Jenkins. */
    public boolean spansAgents() {
        return executors == 0;
    }

    /** Whether another build waits for this one's build. */
    public boolean hasUpstream() {
        return upstream != null;
    }

    /** What is only known while this Jenkins process runs. */
    public LiveState live() {
        LiveState known = live;
        return known == null ? beginLive() : known;
    }

    private synchronized LiveState beginLive() {
        LiveState known = live;
        if (known == null) {
            known = new LiveState();
            live = known;
        }
        return known;
    }

    public TaskRequest claims() {
        Upstream waiting = upstream;
        return origin.claims(waiting == null ? null : waiting.priority());
    }

    /** Its terms, leaving aside the defaults that depend on its agents. */
    public TaskSpec specAnywhere(Policy policy) {
        return TaskSpec.of(policy, origin.job(), claims(), policy.topLevel());
    }

    /** The task as the engine sees it. It is worked out again only when the ticket, its pool or the policy changes. */
    public Task task(Fleet fleet) {
        Pool home = fleet.agentsOf(label).home();
        Resolved known = resolved;
        if (known == null || known.policy() != fleet.policy() || known.home() != home) {
            synchronized (this) {
                Task task = new Task(
                        id(),
                        sequence,
                        origin.job(),
                        origin.block(),
                        origin.build(),
                        label,
                        Objects.requireNonNullElse(submitted, 0.0),
                        parent(),
                        Math.max(1, executors),
                        TaskSpec.of(fleet.policy(), origin.job(), claims(), home),
                        preemptions,
                        promoted);
                known = new Resolved(fleet.policy(), home, task);
                resolved = known;
            }
        }
        return known.task();
    }

    /** Puts it ahead of every priority. */
    public void promote() {
        change(() -> promoted = true);
    }

    /** The ticket for its next attempt after giving way: the same task, with its place in the queue. */
    public Ticket afterPreemption() {
        Ticket next = new Ticket(origin, upstream);
        next.takeOver(this);
        next.preemptions = preemptions() + 1;
        next.stint = null;
        return next;
    }

    public void relabel(@Nullable Label assigned) {
        String expression = new TaskLabel(assigned).expression();
        if (!expression.equals(label)) {
            change(() -> label = expression);
        }
    }

    /** A job, perhaps its own, has a new full name. */
    public void jobMoved(String from, String to) {
        if (origin.job().equals(from)) {
            change(() -> origin.moveTo(to));
        }
    }

    /** Notes where and when it got an executor, unless that is known already. */
    public Assignment start(String agent, double now) {
        Assignment known = stint;
        if (known == null) {
            Assignment begun = new Assignment(agent, now);
            submit(now);
            change(() -> stint = begun);
            return begun;
        }
        return known;
    }

    /** Notes that it is free to run, unless it has been before. */
    public void submit(double now) {
        if (submitted == null) {
            change(() -> submitted = now);
        }
    }

    /** Jenkins has taken back an executor before the task could use it. */
    void unstart() {
        if (stint != null) {
            change(() -> stint = null);
        }
    }

    /** Whether it can go with this item: it is new, or it is the item's own and has come back from disk. */
    boolean isFor(Queue.Item item) {
        return itemId == NOT_QUEUED || itemId == item.getId();
    }

    /** @param executorsOnOneAgent 0 if it needs several agents */
    void queuedAs(Queue.Item item, int executorsOnOneAgent) {
        change(() -> {
            itemId = item.getId();
            sequence = sequence == NOT_QUEUED ? item.getId() : sequence;
            executors = executorsOnOneAgent;
        });
    }

    void awaitedBy(@Nullable Upstream waiting) {
        change(() -> upstream = waiting);
    }

    /** Becomes the same request as another ticket, on its own queue item. */
    void takeOver(Ticket other) {
        change(() -> {
            origin = other.origin;
            upstream = other.upstream;
            sequence = other.sequence == NOT_QUEUED ? sequence : other.sequence;
            label = other.sequence == NOT_QUEUED ? label : other.label;
            preemptions = other.preemptions;
            promoted = other.promoted;
            submitted = other.submitted == null ? submitted : other.submitted;
            stint = other.stint == null ? stint : other.stint;
        });
    }

    /** Finished builds keep their tickets, which must not keep policies and flow graphs alive. */
    public synchronized void release() {
        live = null;
        resolved = null;
    }

    private @Nullable String parent() {
        Upstream waiting = upstream;
        String enclosing = origin.enclosingBlock();
        if (enclosing != null || waiting == null || waiting.untilStart() && stint != null) {
            return enclosing;
        }
        return waiting.block();
    }

    private synchronized void change(Runnable change) {
        change.run();
        resolved = null;
    }

    private record Resolved(Policy policy, Pool home, Task task) {}
}
