package io.jenkins.plugins.fairlane.queue;

import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;

/** Plays a scenario in real Jenkins: each build is a Pipeline, each task a gated block, and the test moves the clock. */
final class LiveReplay {
    private final TestFarm farm;
    private final Scenario scenario;
    private final Map<String, ScenarioTask> tasks = new LinkedHashMap<>();
    private final Map<String, Double> ends = new HashMap<>();
    private final Set<String> arrived = new HashSet<>();
    private final double origin;
    private int startsSeen;

    /** @param scenario one whose tasks of a build have different blocks, unless there is only one */
    LiveReplay(TestFarm farm, Scenario scenario) {
        this.farm = farm;
        this.scenario = scenario;
        this.origin = TestClock.elapsed();
        scenario.tasks().forEach(task -> tasks.put(task.id(), task));
    }

    /** @param afterEachInstant is given the time, and the agent of every task that has started at that time */
    void run(BiConsumer<Double, Map<String, String>> afterEachInstant) throws Exception {
        for (ScenarioAgent entry : scenario.agents()) {
            Agent agent = entry.agent();
            farm.agent(agent.name(), agent.executors(), String.join(" ", agent.labels()), agent.maxLoad());
        }
        Map<String, List<ScenarioTask>> builds = scenario.tasks().stream()
                .sorted(Comparator.comparingDouble(ScenarioTask::submit))
                .filter(task -> task.parent() == null)
                .collect(Collectors.groupingBy(ScenarioTask::build, LinkedHashMap::new, Collectors.toList()));
        for (List<ScenarioTask> build : builds.values()) {
            farm.pipeline(build.get(0).job(), script(build));
            beginWithFirstTask(build.get(0));
        }
        startsSeen = farm.started().size();
        InstantCleanUp.get().turnOn();
        for (double time = nextInstant(); Double.isFinite(time); time = nextInstant()) {
            play(time);
            while (InstantCleanUp.get().release()) {
                farm.periodicPass();
            }
            afterEachInstant.accept(time, noteStarts(time));
        }
    }

    /** Jenkins dates a build by the system's clock, which the test cannot move. */
    private void beginWithFirstTask(ScenarioTask first) throws Exception {
        Field startTime = hudson.model.Run.class.getDeclaredField("startTime");
        startTime.setAccessible(true);
        startTime.setLong(
                farm.job(WorkflowJob.class, first.job()).getLastBuild(),
                Math.round(1000 * (TestClock.START + origin + first.submit())));
    }

    private String script(List<ScenarioTask> build) {
        Function<ScenarioTask, String> arriving = task -> "gate 'submit:" + task.id() + "'; " + block(task);
        return build.size() == 1
                ? arriving.apply(build.get(0))
                : build.stream()
                        .map(task -> "'" + task.block() + "': { " + arriving.apply(task) + " }")
                        .collect(Collectors.joining(", ", "parallel ", ""));
    }

    private String block(ScenarioTask task) {
        String options = task.options().toMap().entrySet().stream()
                .map(option -> option.getKey() + ": '" + option.getValue() + "'")
                .collect(Collectors.joining(", "));
        String label = task.label().isEmpty() ? "null" : "'" + task.label() + "'";
        String own = "gate '" + task.id() + "'";
        String body = tasks.values().stream()
                .filter(inner -> task.id().equals(inner.parent()))
                .map(inner -> "parallel own: { " + own + " }, nested: { " + block(inner) + " }")
                .findFirst()
                .orElse(own);
        return "withFairlane(" + options + ") { node(" + label + ") { " + body + " } }";
    }

    private double nextInstant() {
        double now = TestClock.elapsed() - origin;
        double due = farm.report().plan().nextPassAt() - TestClock.START - origin;
        return Stream.of(
                        notArrived().map(ScenarioTask::submit),
                        ends.values().stream(),
                        Stream.of(due).filter(time -> time > now))
                .flatMap(times -> times)
                .min(Double::compare)
                .orElse(Double.POSITIVE_INFINITY);
    }

    private void play(double time) throws Exception {
        farm.atOnce(() -> {
            farm.advance(origin + time - TestClock.elapsed());
            for (String id : farm.started()) {
                if (ends.remove(id, time)) {
                    farm.finish(id);
                }
            }
            for (ScenarioTask task :
                    notArrived().filter(task -> task.submit() == time).toList()) {
                arrived.add(task.id());
                farm.finish("submit:" + task.id());
            }
        });
    }

    private Map<String, String> noteStarts(double time) {
        List<String> all = farm.started();
        Map<String, String> running = farm.running();
        Map<String, String> starts = new TreeMap<>();
        for (String id : all.subList(startsSeen, all.size())) {
            starts.put(id, running.getOrDefault(id, "stopped at once"));
            ends.put(id, time + tasks.get(id).duration());
        }
        startsSeen = all.size();
        ends.keySet().retainAll(running.keySet());
        return starts;
    }

    private Stream<ScenarioTask> notArrived() {
        return tasks.values().stream().filter(task -> task.parent() == null && !arrived.contains(task.id()));
    }
}
