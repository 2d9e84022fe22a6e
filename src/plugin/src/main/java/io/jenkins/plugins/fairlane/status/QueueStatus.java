package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.FarmStatus;
import io.jenkins.plugins.fairlane.engine.status.Forecast;
import io.jenkins.plugins.fairlane.engine.status.ImmuneTask;
import io.jenkins.plugins.fairlane.engine.status.PriorityStatus;
import io.jenkins.plugins.fairlane.engine.status.Reasons;
import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.engine.status.Stalls;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.recording.RecordedUsage;
import io.jenkins.plugins.fairlane.report.usage.LastDay;
import io.jenkins.plugins.fairlane.ticket.Hindrance;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.support.actions.PauseAction;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One pass with everything that is derived from it, for all viewers alike.
 *
 * @param queue in the order it will be served
 * @param expectedEnds of the tasks of each build, by its id; infinity if that is not known
 * @param emptyPools the names of the pools that have no agent, and no cloud that could bring one
 */
@Restricted(NoExternalUse.class)
public record QueueStatus(
        PassReport report,
        List<QueuePlace> queue,
        List<BlockedItem> blocked,
        Map<String, Double> expectedEnds,
        List<Stall> stalls,
        List<ImmuneTask> immune,
        List<String> emptyPools,
        FarmStatus farm,
        List<Share> shares,

        LastDay lastDay,
        Activity.Summary activity,
        EventLog.Summary events) {

    /** @param memory a copy, which is used up */
    static QueueStatus of(PassReport report, Memory memory) {
        Snapshot snapshot = report.snapshot();
        FarmStatus farm = FarmStatus.of(snapshot, report.plan(), memory);
        List<ImmuneTask> immune = snapshot.policy().enforcedAnywhere()
                ? ImmuneTask.in(snapshot, memory, task -> whyUnstoppable(task, report))
                : List.of();
        Stalls stalls = new Stalls(snapshot, report.plan(), pausedBlocks(report));
        Forecast forecast = new Forecast(snapshot, memory, stalls, Forecast.WORK);
        Reasons reasons = new Reasons(snapshot, report.plan());
        Map<String, PriorityStatus> priorities = PriorityStatus.ofWaiting(snapshot);
        List<QueuePlace> queue = new ArrayList<>();
        for (ExpectedStart expected : forecast.queue()) {
            Task task = expected.task();
            Ticket ticket = report.tickets().of(task);
            queue.add(new QueuePlace(
                    queue.size() + 1,
                    snapshot.waiting().size(),
                    ticket,
                    ticket.state().itemId(),
                    ticket.state().waitingSince(),
                    expected,
                    Objects.requireNonNull(priorities.get(task.id())),
                    reasons.of(task),
                    stalls.of(task)));
        }
        List<BlockedItem> blocked = BlockedItem.in(report);
        List<String> emptyPools = Stalls.emptyPools(snapshot.fleet()).stream()
                .filter(pool -> pool.labels().stream()
                        .allMatch(label -> new TaskLabel(Jenkins.get().getLabelAtom(label))
                                .clouds()
                                .isEmpty()))
                .map(Pool::name)
                .toList();
        List<Share> shares = Share.of(
                snapshot, report.plan(), blocked.stream().map(BlockedItem::task).toList());
        LastDay lastDay = RecordedUsage.lastDay(snapshot.policy());
        Activity.get()
                .admit(Stream.concat(
                                shares.stream().flatMap(Share::teams).map(Share::name),
                                lastDay.builds().stream().map(LastDay.Finished::team))
                        .distinct()
                        .toList());
        return new QueueStatus(
                report,
                queue,
                blocked,
                forecast.ends(),
                stalls.all(),
                immune,
                emptyPools,
                farm,
                shares,
                lastDay,
                Activity.get().summary(),
                EventLog.get().summary());
    }

    public double time() {
        return report.snapshot().now();
    }

    public Stream<WaitingItem> waiting() {
        return Stream.concat(queue.stream(), blocked.stream());
    }

    /** Those that may start where Fairlane decides. */
    public Stream<WaitingItem> waitingUnderFairlane() {
        return waiting().filter(item -> isEnforcedFor(item.task()));
    }

    public boolean isEnforcedFor(Task task) {
        return report.snapshot().fleet().enforcesAnyOf(task.label());
    }

    /** Of the task that has it; null if that is not known. */
    public @Nullable Double expectedStart(@Nullable Reservation reservation) {
        for (QueuePlace place : reservation == null ? List.<QueuePlace>of() : queue) {
            if (place.task().id().equals(reservation.task().id())) {
                return place.expected().start();
            }
        }
        return null;
    }

    public Policy policy() {
        return report.snapshot().policy();
    }

    private static @Nullable String whyUnstoppable(Task task, PassReport report) {
        Hindrance hindrance = report.tickets().of(task).progress().hindrance();
        return hindrance == null || hindrance == Hindrance.LEAVING ? null : hindrance.wording();
    }

    /**
     * The ids of the running blocks in which every branch is paused, as {@code lock} and {@code input} mark it. This reads
     * flow graphs, so not under the queue lock.
     */
    private static Set<String> pausedBlocks(PassReport report) {
        Set<FlowExecution> executions = new HashSet<>();
        for (Running run : report.snapshot().running()) {
            Ticket ticket = report.tickets().of(run.task());
            Optional.ofNullable(ticket.progress().node()).ifPresent(node -> executions.add(node.getExecution()));
        }
        Set<String> paused = new HashSet<>();
        for (FlowExecution execution : executions) {
            List<FlowNode> heads = execution.getCurrentHeads();
            Set<String> ofBuild = around(heads.stream().filter(PauseAction::isPaused));
            if (!ofBuild.isEmpty()) {
                // A branch that has ended keeps its last node as a head until its siblings have ended too.
                ofBuild.removeAll(around(heads.stream()
                        .filter(head -> !PauseAction.isPaused(head) && !(head instanceof BlockEndNode<?>))));
                paused.addAll(ofBuild);
            }
        }
        return paused;
    }

    private static Set<String> around(Stream<FlowNode> heads) {
        return heads.flatMap(head -> head.getEnclosingBlocks().stream())
                .map(Ticket::of)
                .filter(Objects::nonNull)
                .map(Ticket::id)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
