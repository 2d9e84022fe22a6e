package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The farm over time, in equal steps from 0 to {@code until}.
 *
 * @param busy for each step, the mean share of the online executors that could take no work. An agent is as full as its executors or its load, whichever is fuller
 * @param waiting for each step, the most tasks that were in the queue at once
 */
public record Utilization(double until, List<Double> busy, List<Double> waiting) {
    public static final int STEPS = 240;

    static Utilization of(Schedule schedule) {
        double until =
                Math.max(1, schedule.runs().stream().mapToDouble(Run::end).max().orElse(0));
        double[] used = new double[STEPS];
        double[] online = new double[STEPS];
        Map<String, List<Run>> byAgent = schedule.runs().stream().collect(Collectors.groupingBy(Run::agent));
        Stream.concat(schedule.fleet().hosts().stream(), schedule.fleet().clouds().stream())
                .forEach(host ->
                        addHost(schedule, host, byAgent.getOrDefault(host.name(), List.of()), until, used, online));
        return new Utilization(
                until,
                IntStream.range(0, STEPS)
                        .mapToObj(step -> online[step] == 0 ? 0 : used[step] / online[step])
                        .toList(),
                peaks(schedule, until));
    }

    private static void addHost(
            Schedule schedule, Host first, List<Run> runs, double until, double[] used, double[] online) {
        List<Step> steps = new ArrayList<>(List.of(new Step(until, 0, 0, 0)));
        for (Run run : runs) {
            int load = run.task().load();
            int tasks = run.task().spec().exclusive() && !first.isCloud()
                    ? schedule.hostAt(first.name(), run.start()).executors()
                    : 1;
            steps.add(new Step(run.start(), tasks, load, 0));
            steps.add(new Step(run.end(), -tasks, -load, 0));
        }
        ScenarioAgent agent = schedule.agents().get(first.name());
        if (agent != null) {
            agent.changes().forEach(change -> steps.add(new Step(change.at(), 0, 0, 0)));
            agent.offline()
                    .forEach(outage -> steps.addAll(
                            List.of(new Step(outage.from(), 0, 0, 1), new Step(outage.until(), 0, 0, -1))));
        }
        steps.sort(Comparator.comparingDouble(Step::time));
        int slots = first.executors() == Policy.UNLIMITED ? Capacity.peak(first, schedule) : 0;
        Step state = new Step(0, 0, 0, 0);
        for (Step step : steps) {
            Host host = schedule.hostAt(first.name(), state.time());
            double executors = host.executors() == Policy.UNLIMITED ? slots : host.executors();
            if (state.outages() == 0) {
                double byLoad = host.maxLoad() == Policy.UNLIMITED ? 0 : executors * state.load() / host.maxLoad();
                double taken = host.exclusive() && state.tasks() > 0
                        ? executors
                        : Math.min(executors, Math.max(state.tasks(), byLoad));
                spread(used, state.time() * STEPS / until, step.time() * STEPS / until, taken);
                spread(online, state.time() * STEPS / until, step.time() * STEPS / until, executors);
            }
            state = new Step(
                    step.time(),
                    state.tasks() + step.tasks(),
                    state.load() + step.load(),
                    state.outages() + step.outages());
        }
    }

    private static List<Double> peaks(Schedule schedule, double until) {
        NavigableMap<Double, Integer> changes = new TreeMap<>(Map.of(until, 0));
        Map<String, Double> requeued = new HashMap<>();
        for (Run run : schedule.runs()) {
            double queued = Objects.requireNonNullElse(
                    requeued.remove(run.task().id()), run.task().submitted());
            if (queued < run.start()) {
                changes.merge(queued, 1, Integer::sum);
                changes.merge(run.start(), -1, Integer::sum);
            }
            if (run.outcome().runsAgain()) {
                requeued.put(run.task().id(), run.end());
            }
        }
        double[] most = new double[STEPS];
        int waiting = 0;
        double since = 0;
        for (Map.Entry<Double, Integer> change : changes.entrySet()) {
            for (int step = (int) since; step < Math.min(change.getKey() * STEPS / until, STEPS); step++) {
                most[step] = Math.max(most[step], waiting);
            }
            since = change.getKey() * STEPS / until;
            waiting += change.getValue();
        }
        return Arrays.stream(most).boxed().toList();
    }

    private static void spread(double[] steps, double from, double to, double amount) {
        for (int step = (int) from; step < Math.min(to, STEPS); step++) {
            steps[step] += amount * (Math.min(to, step + 1) - Math.max(from, step));
        }
    }

    /** What changes on an agent at one time, or the sum of such changes. */
    private record Step(double time, long tasks, long load, int outages) {}
}
