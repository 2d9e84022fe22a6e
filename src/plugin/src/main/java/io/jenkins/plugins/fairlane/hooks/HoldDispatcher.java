package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Job;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.dispatch.JenkinsGatekeeper;
import io.jenkins.plugins.fairlane.engine.pass.HoldRule;
import io.jenkins.plugins.fairlane.engine.plan.HoldReason;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.hold.HoldStore;
import io.jenkins.plugins.fairlane.hold.HoldTargets;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Makes holds bind where no plan does: on builds that have yet to begin, on agents that are only observed, and while
 * passes fail. It is asked before other plugins, so that a paused build takes none of their locks.
 */
@Extension(ordinal = 900_000)
@Restricted(NoExternalUse.class)
public final class HoldDispatcher extends QueueTaskDispatcher implements JenkinsGatekeeper.Exempt {
    private final HoldStore store = HoldStore.get();

    /** Found to have ended, every one. Jenkins asks about each item and agent, and then not even the clock is read. */
    private volatile List<Hold> ended = List.of();

    /** Where only plans start anything, a paused block stays in the plan, with its place and its expected start. */
    @Override
    public @Nullable CauseOfBlockage canRun(Queue.Item item) {
        List<Hold> holds = inForce();
        boolean planned = !holds.isEmpty() && FairlaneSettings.get().policy().enforcedEverywhere();
        if (holds.isEmpty() || planned && !(item.task instanceof Job<?, ?>)) {
            return null;
        }
        return check(
                item,
                holds,
                (rule, task) -> planned || !TicketOffice.needsExecutor(item) ? null : rule.closingAll(task));
    }

    @Override
    public @Nullable CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        List<Hold> holds = inForce();
        return holds.isEmpty()
                ? null
                : check(
                        item,
                        holds,
                        (rule, task) -> rule.closing(task, AgentNames.of(node), HoldTargets.labelsOf(node)));
    }

    private List<Hold> inForce() {
        List<Hold> all = store.all();
        if (all == ended || !TicketOffice.isOpen()) {
            return List.of();
        }
        Instant now = HoldStore.now();
        if (all.stream().allMatch(hold -> hold.hasEndedAt(now))) {
            ended = all;
        }
        return all.stream().filter(hold -> hold.isInForceAt(now)).toList();
    }

    private static @Nullable Blockage check(Queue.Item item, List<Hold> holds, Closing closing) {
        return Hook.SUBMISSION.<@Nullable Blockage>call(
                () -> {
                    Task task = taskOf(item);
                    Hold hold = task == null ? null : ask(new HoldRule(holds, List.of()), task, closing);
                    if (hold != null && task.parent() != null) {
                        hold = ask(new HoldRule(holds, runningAround(task)), task, closing);
                    }
                    return hold == null ? null : new Blockage(new HoldReason(hold, true));
                },
                () -> null);
    }

    private static @Nullable Hold ask(HoldRule rule, Task task, Closing closing) {
        Hold pause = rule.pauseOf(task);
        return pause == null ? closing.of(rule, task) : pause;
    }

    /** Null for what no hold keeps: a build or a block that resumes after a restart, or a scan for branches. */
    private static @Nullable Task taskOf(Queue.Item item) {
        if (Blocks.isResumed(item.task) || !TicketOffice.needsExecutor(item) && !(item.task instanceof Job<?, ?>)) {
            return null;
        }
        TaskState state = TaskState.blocked(item);
        if (item.task instanceof Job<?, ?>) {
            state = state.relabel(item.getAssignedLabel());
        }
        // A ticket learns of a rename only in the next pass that succeeds.
        if (item.task.getOwnerTask() instanceof Job<?, ?> job) {
            Job<?, ?> root = job instanceof AbstractProject<?, ?> project ? project.getRootProject() : job;
            state = state.movedTo(root.getFullName());
        }
        return toTask(state);
    }

    /** The task's block, and what runs in that. They are read anew each time, since a pass starts one task after another. */
    private static List<Running> runningAround(Task task) {
        List<Running> running = new ArrayList<>();
        for (Computer computer : Jenkins.get().getComputers()) {
            for (Executor executor : computer.getExecutors()) {
                Ticket ticket = executor.isInterrupted() ? null : Ticket.of(executor);
                if (ticket != null
                        && (ticket.id().equals(task.parent())
                                || ticket.state().upstream() != null
                                || Objects.equals(ticket.state().origin().enclosingBlock(), task.parent()))) {
                    running.add(new Running(toTask(ticket.state()), AgentNames.of(computer), 0));
                }
            }
        }
        return running;
    }

    private static Task toTask(TaskState state) {
        Policy policy = FairlaneSettings.get().policy();
        return state.toTask(policy, policy.topLevel());
    }

    /** Which hold closes the agents in question. */
    private interface Closing {
        @Nullable
        Hold of(HoldRule rule, Task task);
    }
}
