package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Jenkins without Fairlane: arrival order, the same agent for the same job, and no notion of load. A cloud is asked where no agent is idle, and its quota turns away what does not fit.
 * Named resources and maxBuilds hold, as they would under Throttle, and a booked agent is offline.
 */
final class Stock implements Planner {
    private final List<ScenarioTask> entries;
    private final BiPredicate<LabelAgents, Host> decidesOn;

    Stock(Scenario workload) {
        this(workload, (label, host) -> true);
    }

    /** @param decidesOn whether it may use that agent or cloud for the label */
    Stock(Scenario workload, BiPredicate<LabelAgents, Host> decidesOn) {
        this.entries = workload.tasks();
        this.decidesOn = decidesOn;
    }

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        Farm farm = new Farm(snapshot, memory);
        return plan(farm, List.of(farm.groups().stream().map(TaskGroup::tasks).toList()));
    }

    /** @param byPriority the best first; each has lists of like tasks in the order of submission */
    Plan plan(Farm farm, Collection<List<List<Task>>> byPriority) {
        List<Start> starts = new ArrayList<>();
        List<Verdict> verdicts = new ArrayList<>();
        Map<String, Reason> fullLabels = new HashMap<>();
        ToIntFunction<List<Task>> turn = alike -> {
            Task task = alike.get(0);
            Reason throttled = whyThrottled(task, farm);
            AgentState agent = throttled != null || fullLabels.containsKey(task.label()) ? null : favourite(task, farm);
            if (agent == null && throttled == null) {
                agent = cloudWithRoom(task, farm);
                // An agent that lacks this task's resources may still take the next.
                throttled = task.resources().isEmpty()
                        ? fullLabels.computeIfAbsent(task.label(), label -> whyNot(label, farm))
                        : Diagnosis.whyNot(task, farm);
            }
            if (agent == null) {
                verdicts.add(new Verdict(alike, throttled));
                return alike.size();
            }
            farm.place(task, agent);
            starts.add(Start.of(task, farm.fleet(), agent.host()));
            return 1;
        };
        byPriority.forEach(lists -> ArrivalOrder.of(lists.stream()).forEach(turn, () -> true));
        return Plan.of(starts, verdicts);
    }

    private static @Nullable Reason whyThrottled(Task task, Farm farm) {
        Reason cap = task.spec().maxBuilds() == Policy.UNLIMITED ? null : farm.capOn(task);
        if (cap != null && cap.obstacle() == Obstacle.MAX_BUILDS) {
            return cap;
        }
        return !task.resources().isEmpty() && farm.shape(task).lacksResources() ? Diagnosis.whyNot(task, farm) : null;
    }

    private boolean isOpen(AgentState agent, Task task, Farm farm) {
        return agent.online()
                && agent.idleExecutors() > 0
                && decidesOn.test(farm.agentsOf(task), agent.host())
                && !agent.host().booking().hasBegun()
                && (task.resources().isEmpty()
                        || Fit.on(agent, task, farm.shape(task)).hasResources());
    }

    /**
     * As in Jenkins' consistent hash, each job has its own fixed order of agents. A measured task's begins with the agent that
     * it really had, since other neighbours might slow or kill it.
     */
    private @Nullable AgentState favourite(Task task, Farm farm) {
        ScenarioTask entry = entries.get((int) task.sequence());
        ScenarioTask.Recorded recorded = entry.used().isNone() ? null : entry.recorded();
        String real = recorded == null ? null : recorded.agent();
        long job = (long) task.job().hashCode() << Integer.SIZE;
        return farm.label(task.label()).agents().stream()
                .filter(agent -> !agent.host().isCloud() && isOpen(agent, task, farm))
                .max(Comparator.comparingLong(agent -> agent.name().equals(real)
                        ? Long.MAX_VALUE
                        : scramble(job ^ agent.name().hashCode())))
                .orElse(null);
    }

    private @Nullable AgentState cloudWithRoom(Task task, Farm farm) {
        for (Host host : farm.agentsOf(task).clouds()) {
            AgentState cloud = Objects.requireNonNull(farm.agent(host.name()));
            if (isOpen(cloud, task, farm)
                    && cloud.load() + task.load() <= host.maxLoad()
                    && farm.cloudAccess().fitsTotalLoad(task, host)) {
                return cloud;
            }
        }
        return null;
    }

    private static long scramble(long value) {
        long mixed = (value ^ value >>> 29) * 0x9E3779B97F4A7C15L;
        return (mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L;
    }

    private static Reason whyNot(String label, Farm farm) {
        List<AgentState> agents = farm.label(label).agents();
        return agents.stream().anyMatch(agent -> agent.host().executors() > 0)
                ? Reason.busy(label)
                : Reason.noAgent(label);
    }
}
