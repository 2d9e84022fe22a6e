package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.Forecast;
import io.jenkins.plugins.fairlane.engine.status.Stalls;
import io.jenkins.plugins.fairlane.simulator.files.WorkloadFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * Measures the error of expected starts on a CSV file of past jobs; see docs/measurements.md. Each task's first expected
 * start, the one in its build's log, is compared with its start in a replay on the real durations.
 */
final class ForecastError {
    private static final int RECENT_WAITS = 100;

    private final Map<String, Guess> guesses = new HashMap<>();
    private final Deque<Double> recentWaits = new ArrayDeque<>();
    private final List<Double> waits = new ArrayList<>();
    private final List<Double> errors = new ArrayList<>();
    private final List<Double> baselineErrors = new ArrayList<>();

    private ForecastError() {}

    public static void main(String[] arguments) {
        if (arguments.length < 2) {
            System.err.println("Usage: ForecastError FILE.csv AGENTS...");
            System.exit(2);
        }
        Scenario log = new WorkloadFile(Path.of(arguments[0]), Map.of(), null).read(System.err::println);
        System.out.println("| Agents | Tasks that waited | With an estimate | Median wait | Median error"
                + " | 90th percentile | Baseline's median error |");
        for (String agents : List.of(arguments).subList(1, arguments.length)) {
            AgentChanges farm = CommandLine.populateCommand(new AgentChanges(), "--add-agents", agents);
            ForecastError measure = new ForecastError();
            new Replay(ReplayInput.of(farm.applyTo(log).scenario()), measure::plan).run();
            System.out.println("| " + agents + " | " + measure.figures() + " |");
        }
    }

    private Plan plan(Snapshot snapshot, Memory memory) {
        Plan plan = Pass.plan(snapshot, memory);
        plan.starts().forEach(start -> started(start.task(), snapshot.now()));
        Set<String> fresh = plan.waits().stream()
                .map(wait -> wait.task().id())
                .filter(id -> !guesses.containsKey(id))
                .collect(Collectors.toSet());
        if (!fresh.isEmpty()) {
            double baseline = snapshot.now()
                    + recentWaits.stream().mapToDouble(wait -> wait).average().orElse(0);
            Stalls stalls = new Stalls(snapshot, plan, Set.of());
            new Forecast(snapshot, Memory.restore(memory.save()), stalls, Forecast.WORK)
                    .queue().stream()
                            .filter(expected -> fresh.contains(expected.task().id()))
                            .forEach(expected ->
                                    guesses.put(expected.task().id(), new Guess(expected.start(), baseline)));
        }
        return plan;
    }

    private void started(Task task, double now) {
        Guess guess = guesses.get(task.id());
        if (guess == null) {
            return;
        }
        recentWaits.addLast(now - task.submitted());
        if (recentWaits.size() > RECENT_WAITS) {
            recentWaits.removeFirst();
        }
        Double expected = guess.start();
        if (expected != null) {
            waits.add(now - task.submitted());
            errors.add(Math.abs(expected - now));
            baselineErrors.add(Math.abs(guess.baseline() - now));
        }
    }

    private String figures() {
        return String.join(
                " | ",
                String.valueOf(guesses.size()),
                Math.round(100.0 * errors.size() / Math.max(1, guesses.size())) + "%",
                minutes(waits, 0.5),
                minutes(errors, 0.5),
                minutes(errors, 0.9),
                minutes(baselineErrors, 0.5));
    }

    private static String minutes(List<Double> seconds, double quantile) {
        return seconds.stream()
                .sorted()
                .skip((long) (quantile * seconds.size()))
                .findFirst()
                .map(value -> String.format(Locale.ROOT, "%.1f min", value / 60))
                .orElse("-");
    }

    private record Guess(@Nullable Double start, double baseline) {}
}
