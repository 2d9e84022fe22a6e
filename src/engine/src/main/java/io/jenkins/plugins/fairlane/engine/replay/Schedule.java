package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a replay came to.
 *
 * @param fleet as it was at the beginning
 * @param runs in the order they were started. In what really happened, one on an unknown agent has an empty name for it
 */
public record Schedule(Fleet fleet, Map<String, ScenarioAgent> agents, List<Run> runs, List<Unstarted> unstarted) {
    /** What really happened; empty unless the scenario says that of every task. */
    public static Optional<Schedule> recordedIn(Scenario scenario) {
        if (!scenario.isRecorded()) {
            return Optional.empty();
        }
        ReplayInput input = ReplayInput.withEveryTask(scenario);
        List<Run> runs = new ArrayList<>();
        List<Unstarted> cancelled = new ArrayList<>();
        for (TaskScript script : input.scripts()) {
            Task task = script.task();
            ScenarioTask.Recorded run = Objects.requireNonNull(
                    scenario.tasks().get((int) task.sequence()).recorded());
            Double start = run.start();
            Task recorded = task.submittedAt(Objects.requireNonNullElse(run.submit(), start), task.build());
            if (start == null) {
                cancelled.add(Unstarted.cancelled(recorded, run.end()));
            } else {
                String agent = Objects.requireNonNullElse(run.agent(), "");
                runs.add(new Run(
                        recorded, agent, start, run.end(), run.killed() ? Outcome.KILLED : script.outcome(), 0, null));
            }
        }
        runs.sort(Comparator.comparingDouble(Run::start));
        return Optional.of(of(input, runs, cancelled));
    }

    /** The same starts and ends, with the specs and the fleet that another policy gives the same tasks and agents. */
    public Schedule seenAs(Scenario scenario) {
        ReplayInput input = ReplayInput.withEveryTask(scenario);
        UnaryOperator<Task> seen =
                task -> input.scripts().get((int) task.sequence()).task().submittedAt(task.submitted(), task.build());
        return of(
                input,
                runs.stream().map(run -> run.of(seen.apply(run.task()))).toList(),
                unstarted.stream().map(left -> left.of(seen.apply(left.task()))).toList());
    }

    private static Schedule of(ReplayInput input, List<Run> runs, List<Unstarted> unstarted) {
        Map<String, ScenarioAgent> agents = input.agents().stream()
                .collect(Collectors.toMap(agent -> agent.agent().name(), agent -> agent));
        return new Schedule(input.start().fleet(), agents, runs, unstarted);
    }

    public Stream<Task> tasks() {
        return Stream.concat(lastRuns().map(Run::task), unstarted.stream().map(Unstarted::task));
    }

    /** Each task that has left the queue for good, with the seconds since its submission. */
    public Stream<Map.Entry<Task, Double>> waits() {
        return Stream.concat(
                lastRuns().map(run -> Map.entry(run.task(), run.waited())),
                unstarted.stream()
                        .filter(one -> !Double.isNaN(one.left()))
                        .map(one ->
                                Map.entry(one.task(), one.left() - one.task().submitted())));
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
     * @param left when it timed out or was cancelled; not a number if it did neither
     * @param cancelled whether that was its scenario's doing, and not its scheduler's
     */
    public record Unstarted(Task task, boolean submitted, String reason, double left, boolean cancelled) {
        static Unstarted cancelled(Task task, double time) {
            return new Unstarted(task, true, "had not started when it was cancelled, or the record ended", time, true);
        }

        Unstarted of(Task other) {
            return new Unstarted(other, submitted, reason, left, cancelled);
        }
    }
}
