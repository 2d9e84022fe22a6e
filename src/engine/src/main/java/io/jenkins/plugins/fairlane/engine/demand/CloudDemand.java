package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Resources;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What clouds should provision for one label. Jenkins goes by queue length less idle executors, which is wrong where
 * executors are kept idle, where a task takes up more than one executor's worth of an agent, and where it suits none.
 *
 * @param executors how many to ask for, before subtracting those that are on their way
 * @param stockIsWrong whether Jenkins' own count would differ
 * @param tooLarge the tasks that the cloud's agents could not take even when empty
 */
public record CloudDemand(int executors, boolean stockIsWrong, List<Task> tooLarge) {
    public static final CloudDemand NONE = new CloudDemand(0, false, List.of());

    /** Bounds the work for a long queue, at the price of a slightly looser packing. */
    private static final int AGENTS_TRIED = 32;

    /** @param sample the agent that a cloud last brought for this label, which stands for the next ones */
    public static CloudDemand of(Backlog backlog, String label, @Nullable Agent sample) {
        Snapshot snapshot = backlog.snapshot();
        List<Wait> waits = backlog.waits(label);
        if (waits.isEmpty() || !snapshot.fleet().agentsOf(label).inCloud()) {
            return NONE;
        }
        int executors;
        List<Task> tooLarge = List.of();
        if (sample == null) {
            executors = executorsOf(backlog.wantingAgents(label, task -> true).stream());
        } else {
            Host model = Host.of(0, sample, snapshot.policy());
            Predicate<Task> fits = task -> Resources.isLargeEnough(model, task);
            // Whatever waits beside an empty agent of this kind would wait beside two, unless that one merely rests.
            boolean spare = backlog.standsEmpty(sample.name())
                    && waits.stream().noneMatch(wait -> wait.reason().endsWithRest());
            Predicate<Task> suits =
                    fits.and(task -> !spare && !snapshot.refusing(task).contains(sample.name()));
            executors = pack(backlog.wantingAgents(label, suits), model);
            tooLarge = waits.stream()
                    .filter(wait -> wait.reason().needsNewAgent())
                    .map(Wait::task)
                    .filter(fits.negate())
                    .toList();
        }
        int queued = executorsOf(waits.stream().map(Wait::task));
        return new CloudDemand(executors, executors != queued || backlog.idleExecutors(label) > 0, tooLarge);
    }

    private static int executorsOf(Stream<Task> tasks) {
        return tasks.mapToInt(Task::executors).sum();
    }

    /** Every agent but the last counts whole, since what its tasks leave idle is of no use to the others. */
    private static int pack(List<Task> tasks, Host model) {
        List<FutureAgent> futureAgents = new ArrayList<>();
        for (Task task : tasks) {
            FutureAgent agent =
                    futureAgents.subList(Math.max(0, futureAgents.size() - AGENTS_TRIED), futureAgents.size()).stream()
                            .filter(open -> open.fits(task))
                            .findFirst()
                            .orElse(null);
            if (agent == null) {
                agent = new FutureAgent(model);
                futureAgents.add(agent);
            }
            agent.add(task);
        }
        int last = futureAgents.size() - 1;
        return last < 0 ? 0 : last * model.executors() + futureAgents.get(last).usedExecutors();
    }
}
