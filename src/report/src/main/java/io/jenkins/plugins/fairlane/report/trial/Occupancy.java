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
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Follows the queue of a schedule, and what runs on each of its agents and clouds. */
final class Occupancy {
    private final Schedule schedule;
    private final double until;
    private final double[] used = new double[Utilization.STEPS];
    private final double[] online = new double[Utilization.STEPS];
    private double capacity;
    private int overloads;
    private double highestLoad;

    Occupancy(Schedule schedule) {
        this.schedule = schedule;
        until = Math.max(1, schedule.end());
    }

    Utilization utilization() {
        Map<String, List<Run>> byAgent = schedule.runs().stream().collect(Collectors.groupingBy(Run::agent));
        schedule.fleet()
                .hostsAndClouds()
                .forEach(host -> add(host, states(host, byAgent.getOrDefault(host.name(), List.of()))));
        List<Double> busy = IntStream.range(0, Utilization.STEPS)
                .mapToObj(step -> online[step] == 0 ? 0 : used[step] / online[step])
                .toList();
        return new Utilization(until, busy, waiting(), capacity, overloads, highestLoad);
    }

    private List<Double> waiting() {
        NavigableMap<Double, Integer> changes = new TreeMap<>(Map.of(until, 0));
        Map<String, Double> requeued = new HashMap<>();
        for (Run run : schedule.runs()) {
            // A task's earlier run has left it in the queue.
            Double earlierEnd = requeued.put(run.task().id(), run.end());
            double queued = earlierEnd == null ? run.task().submitted() : earlierEnd;
            if (queued < run.start()) {
                changes.merge(queued, 1, Integer::sum);
                changes.merge(run.start(), -1, Integer::sum);
            }
        }
        for (Schedule.Unstarted one : schedule.unstarted()) {
            double queued = requeued.getOrDefault(one.task().id(), one.task().submitted());
            double left = Double.isNaN(one.left()) ? until : Math.min(until, one.left());
            if (one.submitted() && queued < left) {
                changes.merge(queued, 1, Integer::sum);
                changes.merge(left, -1, Integer::sum);
            }
        }
        double[] most = new double[Utilization.STEPS];
        int waiting = 0;
        double since = 0;
        for (Map.Entry<Double, Integer> change : changes.entrySet()) {
            double next = change.getKey() * most.length / until;
            for (int step = (int) since; step < Math.min(next, most.length); step++) {
                most[step] = Math.max(most[step], waiting);
            }
            since = next;
            waiting += change.getValue();
        }
        return Arrays.stream(most).boxed().toList();
    }

    private void add(Host first, List<State> states) {
        // A cloud without a limit counts as large as it ever was.
        long peak = states.stream().mapToLong(State::tasks).max().orElse(0);
        double capacitySeconds = 0;
        for (int at = 1; at < states.size(); at++) {
            State state = states.get(at - 1);
            double next = states.get(at).time();
            Host host = schedule.hostAt(first.name(), state.time());
            double executors = host.executors() == Policy.UNLIMITED ? peak : host.executors();
            double fullness = host.maxLoad() == Policy.UNLIMITED ? 0 : (double) state.load() / host.maxLoad();
            if (state.started() && fullness > 1) {
                overloads++;
                highestLoad = Math.max(highestLoad, fullness);
            }
            if (state.outages() == 0) {
                double taken = host.exclusive() && state.tasks() > 0
                        ? executors
                        : Math.min(executors, Math.max(state.tasks(), executors * fullness));
                spread(used, state.time(), next, taken);
                spread(online, state.time(), next, executors);
            }
            capacitySeconds +=
                    executors == 0 ? 0 : size(host, peak) * Math.max(0, Math.min(until, next) - state.time());
        }
        ScenarioAgent agent = schedule.agents().get(first.name());
        capacity += agent == null || agent.changes().isEmpty() ? size(first, peak) : capacitySeconds / until;
    }

    /** In the order of time. At one instant a run ends before those that were started after it begin. */
    private List<State> states(Host first, List<Run> runs) {
        List<State> changes = new ArrayList<>(List.of(State.unchangedAt(0), State.unchangedAt(until)));
        for (Run run : runs) {
            int load = run.task().load();
            int tasks = run.task().spec().exclusive() && !first.isCloud()
                    ? schedule.hostAt(first.name(), run.start()).executors()
                    : 1;
            changes.add(new State(run.start(), tasks, load, 0, true));
            changes.add(new State(run.end(), -tasks, -load, 0, false));
        }
        ScenarioAgent agent = schedule.agents().get(first.name());
        if (agent != null) {
            agent.changes().forEach(change -> changes.add(State.unchangedAt(change.at())));
            for (ScenarioAgent.Outage outage : agent.offline()) {
                changes.add(new State(outage.from(), 0, 0, 1, false));
                changes.add(new State(outage.until(), 0, 0, -1, false));
            }
        }
        changes.sort(Comparator.comparingDouble(State::time));
        for (int at = 1; at < changes.size(); at++) {
            changes.set(at, changes.get(at - 1).plus(changes.get(at)));
        }
        return changes;
    }

    private void spread(double[] steps, double fromSeconds, double toSeconds, double amount) {
        double from = fromSeconds * steps.length / until;
        double to = toSeconds * steps.length / until;
        for (int step = (int) from; step < Math.min(to, steps.length); step++) {
            steps[step] += amount * (Math.min(to, step + 1) - Math.max(from, step));
        }
    }

    private static double size(Host host, long peak) {
        int size = host.maxLoad() == Policy.UNLIMITED ? host.executors() : host.maxLoad();
        return size == Policy.UNLIMITED ? peak : size;
    }

    /** What changes on an agent at one time, or the sum of the changes up to it. */
    private record State(double time, long tasks, long load, int outages, boolean started) {
        static State unchangedAt(double time) {
            return new State(time, 0, 0, 0, false);
        }

        State plus(State next) {
            return new State(next.time, tasks + next.tasks, load + next.load, outages + next.outages, next.started);
        }
    }
}
