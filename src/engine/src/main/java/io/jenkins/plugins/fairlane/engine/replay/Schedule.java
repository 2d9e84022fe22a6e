package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a replay came to.
 *
 * @param fleet as it was at the beginning
 * @param runs in the order they were started
 */
public record Schedule(Fleet fleet, Map<String, ScenarioAgent> agents, List<Run> runs, List<Unstarted> unstarted) {
    /** What really happened; empty unless the scenario says that of every task. */
    public static Optional<Schedule> recordedIn(Scenario scenario) {
        if (scenario.tasks().isEmpty() || scenario.tasks().stream().anyMatch(task -> task.recorded() == null)) {
            return Optional.empty();
        }
        ReplayInput input = ReplayInput.of(scenario);
        List<Run> runs = new ArrayList<>();
        for (TaskScript script : input.scripts()) {
            Task task = script.task();
            ScenarioTask.Recorded run = Objects.requireNonNull(
                    scenario.tasks().get((int) task.sequence()).recorded());
            double submitted = Objects.requireNonNullElse(run.submit(), run.start());
            Task recorded = task.submittedAt(submitted, task.build());
            runs.add(new Run(recorded, run.agent(), run.start(), run.end(), script.outcome(), 0, null));
        }
        runs.sort(Comparator.comparingDouble(Run::start));
        Map<String, ScenarioAgent> agents = scenario.agents().stream()
                .collect(Collectors.toMap(agent -> agent.agent().name(), agent -> agent));
        return Optional.of(new Schedule(input.start().fleet(), agents, runs, List.of()));
    }

    /** When its last run ends; 0 if it has none. */
    public double end() {
        return runs.stream().mapToDouble(Run::end).max().orElse(0);
    }

    /** Those after which their tasks did not run again. */
    public Stream<Run> lastRuns() {
        return runs.stream().filter(run -> !run.outcome().runsAgain());
    }

    /** An agent or a cloud as it was set up at that time. */
    public Host hostAt(String name, double time) {
        Host first = Objects.requireNonNull(fleet.host(name));
        ScenarioAgent agent = agents.get(name);
        return agent == null || agent.changes().isEmpty()
                ? first
                : Host.of(first.index(), agent.at(time), null, fleet.timetable());
    }

    /**
     * A task that never ran to its end.
     *
     * @param submitted whether it got as far as the queue
     */
    public record Unstarted(Task task, boolean submitted, String reason) {}
}
