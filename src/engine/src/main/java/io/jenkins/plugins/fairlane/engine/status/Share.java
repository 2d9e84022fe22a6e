package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A team's part of the load that runs on the whole farm.
 *
 * @param entitledLoad its part by weight, where no team gets more than it asks for or its cap allows. Without
 *     fairShare no team is due more or less than its load
 */
public record Share(Team team, int running, int waiting, long load, double entitledLoad) {
    /**
     * The declared teams, and the implicit ones that have tasks, by name.
     *
     * @param blocked wait too, but for Jenkins or another plugin
     */
    public static List<Share> of(Snapshot snapshot, Plan plan, List<Task> blocked) {
        Map<String, Demand> demands = new TreeMap<>();
        Function<Team, Demand> demandOf = team -> demands.computeIfAbsent(team.name(), name -> new Demand(team));
        snapshot.policy().teams().forEach(demandOf::apply);
        snapshot.running().forEach(run -> demandOf.apply(run.task().team()).runs(run.task()));
        plan.starts().forEach(start -> demandOf.apply(start.task().team()).runs(start.task()));
        plan.verdicts()
                .forEach(verdict -> demandOf.apply(verdict.example().team()).waits(verdict));
        blocked.forEach(task -> demandOf.apply(task.team()).waiting++);

        List<Demand> modestFirst = new ArrayList<>(demands.values());
        modestFirst.sort(Comparator.comparingDouble(demand -> demand.wanted() / demand.team.weight()));
        double load = modestFirst.stream().mapToLong(demand -> demand.load).sum();
        double weight =
                modestFirst.stream().mapToDouble(demand -> demand.team.weight()).sum();
        Map<String, Share> shares = new TreeMap<>();
        for (Demand demand : modestFirst) {
            Team team = demand.team;
            double entitled = Math.min(demand.wanted(), load * team.weight() / Math.max(weight, team.weight()));
            double due = snapshot.policy().fairShare() ? entitled : demand.load;
            shares.put(team.name(), new Share(team, demand.running, demand.waiting, demand.load, due));
            load -= entitled;
            weight -= team.weight();
        }
        return List.copyOf(shares.values());
    }

    private static final class Demand {
        private final Team team;
        private int running;
        private int waiting;
        private long load;
        private long wantedLoad;
        private long wantedExecutors;

        Demand(Team team) {
            this.team = team;
        }

        void runs(Task task) {
            running++;
            load += task.load();
            wants(task);
        }

        void waits(Verdict verdict) {
            waiting += verdict.tasks().size();
            if (!verdict.obstacle().hopeless() && !verdict.obstacle().capped()) {
                verdict.tasks().forEach(this::wants);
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
