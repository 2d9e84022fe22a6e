package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.AgentStatus;
import io.jenkins.plugins.fairlane.engine.status.AwaitedTasks;
import io.jenkins.plugins.fairlane.engine.status.CloudStatus;
import io.jenkins.plugins.fairlane.engine.status.ExpectedEnds;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.Forecast;
import io.jenkins.plugins.fairlane.engine.status.ImmuneTask;
import io.jenkins.plugins.fairlane.engine.status.PriorityStatus;
import io.jenkins.plugins.fairlane.engine.status.ResourceStatus;
import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.engine.status.ShorterBuilds;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.engine.status.Stalls;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.ticket.Hindrance;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One pass with everything that is derived from it, for all viewers alike.
 *
 * @param queue in the order it will be served
 * @param priorities of the waiting tasks, by id
 * @param expectedEnds of the tasks of each build, by its id; infinity if that is not known
 * @param emptyPools the names of the pools that have no agent, and no cloud that could bring one
 */
@Restricted(NoExternalUse.class)
public record QueueStatus(
        PassReport report,
        List<QueuePlace> queue,
        List<BlockedItem> blocked,
        Map<String, List<QueuePlace>> placesByJob,
        Map<String, List<BlockedItem>> blockedByJob,
        Map<String, PriorityStatus> priorities,
        Map<String, Double> expectedEnds,
        List<Stall> stalls,
        List<ImmuneTask> immune,
        List<String> emptyPools,
        List<AgentStatus> agents,
        List<CloudStatus> clouds,
        List<ResourceStatus> resources,
        List<Share> shares,
        List<BuildResults.Finished> finished,
        Activity.Summary activity,
        EventLog.Summary events) {

    /** @param memory a copy, which is used up */
    static QueueStatus of(PassReport report, Memory memory) {
        Snapshot snapshot = report.snapshot();
        List<AgentStatus> agents = AgentStatus.of(snapshot, report.plan(), memory);
        List<ImmuneTask> immune = snapshot.policy().enforced()
                ? ImmuneTask.in(snapshot, memory, task -> whyUnstoppable(task, report))
                : List.of();
        Stalls stalls = new Stalls(snapshot, report.plan(), PausedBlocks.in(report));
        Map<String, Reason> reasons = new HashMap<>();
        AwaitedTasks.explain(snapshot, ShorterBuilds.explain(snapshot, report.plan()))
                .forEach(wait -> reasons.put(wait.task().id(), wait.reason()));
        ExpectedEnds ends = new ExpectedEnds(snapshot, memory, stalls);
        List<BlockedItem> blocked = BlockedItem.in(report);
        List<QueuePlace> queue = new ArrayList<>();
        for (ExpectedStart expected : Forecast.of(snapshot, memory, stalls, Forecast.WORK)) {
            Task task = expected.task();
            Ticket ticket = Objects.requireNonNull(report.tickets().get(task.id()));
            queue.add(new QueuePlace(queue.size() + 1, ticket, expected, reasons.get(task.id()), stalls.of(task)));
        }
        List<String> emptyPools = Stalls.emptyPools(snapshot.fleet()).stream()
                .filter(pool -> pool.labels().stream()
                        .allMatch(label -> new TaskLabel(Jenkins.get().getLabelAtom(label))
                                .clouds()
                                .isEmpty()))
                .map(Pool::name)
                .toList();
        List<Share> shares = Share.of(
                snapshot, report.plan(), blocked.stream().map(BlockedItem::task).toList());
        Activity.get().admit(shares);
        return new QueueStatus(
                report,
                queue,
                blocked,
                queue.stream()
                        .collect(Collectors.groupingBy(place -> place.task().job())),
                blocked.stream()
                        .collect(Collectors.groupingBy(item -> item.task().job())),
                PriorityStatus.ofWaiting(snapshot),
                ends.with(queue.stream().map(QueuePlace::expected).toList()),
                stalls.all(),
                immune,
                emptyPools,
                agents,
                CloudStatus.of(snapshot, report.plan()),
                ResourceStatus.of(snapshot, report.plan()),
                shares,
                BuildResults.get().lastDay(snapshot.now()),
                Activity.get().summary(snapshot.now()),
                EventLog.get().summary());
    }

    public double time() {
        return report.snapshot().now();
    }

    public List<QueuePlace> placesOf(String job) {
        return placesByJob.getOrDefault(job, List.of());
    }

    public List<BlockedItem> blockedOf(String job) {
        return blockedByJob.getOrDefault(job, List.of());
    }

    /** Null if it is not known. */
    public @Nullable Double expectedStart(Task task) {
        return placesOf(task.job()).stream()
                .filter(place -> place.task().id().equals(task.id()))
                .findFirst()
                .map(place -> place.expected().start())
                .orElse(null);
    }

    public PriorityStatus priority(QueuePlace place) {
        return Objects.requireNonNull(priorities.get(place.task().id()));
    }

    public Policy policy() {
        return report.snapshot().policy();
    }

    private static @Nullable String whyUnstoppable(Task task, PassReport report) {
        Hindrance hindrance = Objects.requireNonNull(report.tickets().get(task.id()))
                .progress()
                .hindrance();
        return hindrance == null || hindrance == Hindrance.LEAVING ? null : hindrance.wording();
    }
}
