package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Everything that a replay runs through.
 *
 * @param start the farm at the beginning
 * @param memory the scheduler's memory at the beginning; a replay changes it
 * @param scripts one for every task, those already running or waiting at the start too
 * @param agents those that are not simply sound and of normal speed, at least
 */
public record ReplayInput(Snapshot start, Memory memory, List<TaskScript> scripts, List<ScenarioAgent> agents) {
    /** @throws InvalidInputException if the scenario names a resource that its policy does not declare */
    public static ReplayInput of(Scenario scenario) {
        ReplayInput all = withEveryTask(scenario);
        List<TaskScript> replayed = all.scripts.stream()
                .filter(script ->
                        scenario.tasks().get((int) script.task().sequence()).isReplayed())
                .toList();
        if (scenario.isRecorded()) {
            learnFirstRuns(replayed, all.memory);
        }
        return new ReplayInput(all.start, all.memory, replayed, all.agents);
    }

    /** Jenkins knew what its blocks need before the record begins. Without that, builds that took turns would be killed. */
    private static void learnFirstRuns(List<TaskScript> scripts, Memory memory) {
        Set<List<String>> blocks = new HashSet<>();
        for (TaskScript script : scripts) {
            Task task = script.task();
            if (script.outcome() == Outcome.DONE
                    && !script.used().isNone()
                    && blocks.add(List.of(task.job(), task.block()))) {
                memory.measured(new Running(task, "", 0), script.used(), Outcome.DONE);
            }
        }
    }

    /** A task's sequence is its position, in the scenario and among the scripts. */
    static ReplayInput withEveryTask(Scenario given) {
        given.requireKnownResources();
        Scenario scenario = given.otherPlugins().imposedOn(given);
        List<String> labels =
                scenario.tasks().stream().map(ScenarioTask::label).distinct().toList();
        Fleets fleets = new Fleets(scenario.agents(), scenario.clouds(), labels);
        Fleet fleet = fleets.at(0, new Timetable(scenario.policy(), scenario.start(), 0));
        boolean agentsChange =
                scenario.agents().stream().anyMatch(agent -> !agent.changes().isEmpty());
        Fleet later = agentsChange ? fleets.withAllLabels(fleet.timetable()) : fleet;
        Function<String, Pool> homes = label -> (fleet.agentsOf(label).hosts().isEmpty() ? later : fleet)
                .agentsOf(label)
                .home();
        Memory memory = new Memory();
        Map<String, AgentSample> cpu = new HashMap<>();
        for (ScenarioAgent agent : scenario.agents()) {
            String name = agent.agent().name();
            Optional.ofNullable(agent.idleCpus()).ifPresent(idle -> cpu.put(name, AgentSample.ofIdleCpus(0, idle)));
            Optional.ofNullable(agent.averageSeconds())
                    .ifPresent(average -> memory.presume(name, average, -agent.idleSeconds()));
        }
        Snapshot start = new Snapshot(
                0,
                Phase.NORMAL,
                fleet,
                Set.of(),
                cpu,
                RunningTasks.NONE,
                TaskQueue.EMPTY,
                Map.of(),
                Provisioning.NONE,
                Map.of());
        return new ReplayInput(start, memory, new TaskScripts(scenario, homes).scripts(), scenario.agents());
    }
}
