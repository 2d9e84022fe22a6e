package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A team's part of the load that runs on the whole farm.
 *
 * @param entitledLoad its part by weight, where no team gets more than it asks for or its cap allows
 */
public record Share(Team team, int running, int waiting, long load, double entitledLoad) {
    /** The declared teams, and the implicit ones that have tasks, by name.
     *
     * @param blocked wait too, but for Jenkins or another plugin
     */
    public static List<Share> of(Snapshot snapshot, Plan plan, List<Task> blocked) {
        Map<String, Demand> demands = new TreeMap<>();
        Function<Team, Demand> demandOf = team -> demands.computeIfAbsent(team.name(), name -> new Demand(team));
        snapshot.policy().teams().forEach(demandOf::apply);
        snapshot.running().forEach(run -> demandOf.apply(run.task().team()).runs(run.task()));
        plan.starts().forEach(start -> demandOf.apply(start.task().team()).runs(start.task()));
        plan.waits().forEach(wait -> demandOf.apply(wait.task().team()).waits(wait));

        blocked.forEach(task -> demandOf.apply(task.team()).waiting++);
        List<Demand> modestFirst = demands.values().stream()
                .sorted(Comparator.comparingDouble(demand -> demand.wanted() / demand.team.weight()))
                .toList();
        double load = modestFirst.stream().mapToLong(demand -> demand.load).sum();
        double weight =
                modestFirst.stream().mapToDouble(demand -> demand.team.weight()).sum();
        for (Demand demand : modestFirst) {
            demand.entitled =
                    Math.min(demand.wanted(), load * demand.team.weight() / Math.max(weight, demand.team.weight()));
            load -= demand.entitled;
            weight -= demand.team.weight();
        }
        return demands.values().stream()
                .map(demand -> new Share(demand.team, demand.running, demand.waiting, demand.load, demand.entitled))
                .toList();
    }

    private static final class Demand {
        private final Team team;
        private int running;
        private int waiting;
        private long load;
        private long wantedLoad;
        private long wantedExecutors;
        private double entitled;

        Demand(Team team) {
            this.team = team;
        }

        void runs(Task task) {
            running++;
            load += task.load();
            wants(task);
        }

        void waits(Wait wait) {
            waiting++;
            if (!wait.reason().obstacle().hopeless()
                    && !wait.reason().obstacle().capped()) {
                wants(wait.task());
            }
        }

        double wanted() {
            return wantedExecutors <= team.maxExecutors()
                    ? wantedLoad
                    : Math.max(load, (double) wantedLoad * team.maxExecutors() / wantedExecutors);
        }

        private void wants(Task task) {
            wantedLoad += task.load();
            wantedExecutors += task.executors();
        }
    }
}
