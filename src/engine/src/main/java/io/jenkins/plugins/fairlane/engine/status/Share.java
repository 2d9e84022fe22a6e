package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.QuotaReason;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A team's or a folder's part of the load that runs on the whole farm, with all that lies below it.
 *
 * @param name the team's, or that of a folder inside an implicit team
 * @param entitledLoad its part by weight of its parent's, where none gets more than it asks for or its cap allows. Without
 *     fairShare none is due more or less than its load
 * @param children by name
 */
public record Share(
        String name, Team team, int running, int waiting, long load, double entitledLoad, List<Share> children) {
    private static final double ERROR_OF_ROUNDING = 1e-9;

    /**
     * The top of the tree, by name. It has the declared teams, and the folders that have tasks.
     *
     * @param blocked wait too, but for Jenkins or another plugin
     */
    public static List<Share> of(Snapshot snapshot, Plan plan, List<Task> blocked) {
        Policy policy = snapshot.policy();
        Demand farm = new Demand("", null);
        policy.teams().forEach(farm::of);
        snapshot.running().forEach(run -> farm.of(run.task(), policy).runs(run.task()));
        plan.starts().forEach(start -> farm.of(start.task(), policy).runs(start.task()));
        for (Verdict verdict : plan.verdicts()) {
            // Without fairShare, one verdict is on the tasks of several folders.
            verdict.tasks().forEach(task -> farm.of(task, policy).waits(task, verdict.reason()));
        }
        blocked.forEach(task -> farm.of(task, policy).waiting++);
        farm.sum();
        return farm.divide(farm.load, policy.fairShare());
    }

    public boolean isFolder() {
        return !name.equals(team.name());
    }

    /** It and the teams below it, each before its children. */
    public Stream<Share> teams() {
        return isFolder()
                ? Stream.empty()
                : Stream.concat(Stream.of(this), children.stream().flatMap(Share::teams));
    }

    /** A figure without that of the teams below it, so that it adds up over all teams. */
    public double own(ToDoubleFunction<Share> figure) {
        return without(children.stream().filter(child -> !child.isFolder()), figure);
    }

    /** It and all below it, each with only the jobs that it holds itself, if they have tasks. */
    public Stream<Share> folders() {
        Share alone = new Share(
                name,
                team,
                (int) without(children.stream(), Share::running),
                (int) without(children.stream(), Share::waiting),
                (long) without(children.stream(), Share::load),
                without(children.stream(), Share::entitledLoad),
                List.of());
        return Stream.concat(
                Stream.of(alone).filter(own -> own.running + own.waiting > 0),
                children.stream().flatMap(Share::folders));
    }

    public TeamFolder teamFolder() {
        return new TeamFolder(team.name(), isFolder() ? name : null);
    }

    private double without(Stream<Share> parts, ToDoubleFunction<Share> figure) {
        double left = figure.applyAsDouble(this) - parts.mapToDouble(figure).sum();
        return left < ERROR_OF_ROUNDING ? 0 : left;
    }

    private static final class Demand {
        private final String name;
        private final @Nullable Team team;
        private final Map<String, Demand> children = new TreeMap<>();
        private int running;
        private int waiting;
        private long load;
        private double wantedLoad;
        private double wantedExecutors;

        /** What its own jobs ask for, which compete with its children as one more. */
        private double ownWantedLoad;

        Demand(String name, @Nullable Team team) {
            this.name = name;
            this.team = team;
        }

        Demand of(Team of) {
            Demand demand = this;
            for (Team next : of.path()) {
                demand = demand.children.computeIfAbsent(next.name(), own -> new Demand(own, next));
            }
            return demand;
        }

        Demand of(Task task, Policy policy) {
            Demand demand = of(task.team());
            for (String folder : TeamFolder.foldersOf(task.team().name(), task.job(), policy)) {
                demand = demand.children.computeIfAbsent(folder, own -> new Demand(own, task.team()));
            }
            return demand;
        }

        void runs(Task task) {
            running++;
            load += task.load();
            wants(task);
        }

        /** Under a cap above it, it still asks for its part of what that cap allows. */
        void waits(Task task, Reason reason) {
            waiting++;
            boolean cappedAbove = reason instanceof QuotaReason cap
                    && cap.kind() == QuotaReason.Kind.TEAM
                    && !cap.name().equals(name);
            if (cappedAbove
                    || !reason.obstacle().hopeless() && !reason.obstacle().capped()) {
                wants(task);
            }
        }

        /** Adds its children's figures to its own, and cuts what it asks for to its cap. */
        void sum() {
            ownWantedLoad = wantedLoad;
            for (Demand child : children.values()) {
                child.sum();
                running += child.running;
                waiting += child.waiting;
                load += child.load;
                wantedLoad += child.wantedLoad;
                wantedExecutors += child.wantedExecutors;
            }
            if (team != null && wantedExecutors > team.maxExecutors()) {
                wantedLoad = Math.max(load, wantedLoad * team.maxExecutors() / wantedExecutors);
                wantedExecutors = team.maxExecutors();
            }
        }

        List<Share> divide(double entitled, boolean fairShare) {
            Demand own = new Demand(name, null);
            own.wantedLoad = ownWantedLoad;
            List<Demand> modestFirst = new ArrayList<>(children.values());
            modestFirst.add(own);
            modestFirst.sort(Comparator.comparingDouble(demand -> demand.wantedLoad / demand.weight()));
            double left = entitled;
            double weight = modestFirst.stream().mapToDouble(Demand::weight).sum();
            Map<String, Share> shares = new TreeMap<>();
            for (Demand demand : modestFirst) {
                double due = Math.min(demand.wantedLoad, left * demand.weight() / Math.max(weight, demand.weight()));
                if (demand != own) {
                    shares.put(demand.name, demand.share(fairShare ? due : demand.load, fairShare));
                }
                left -= due;
                weight -= demand.weight();
            }
            return List.copyOf(shares.values());
        }

        private Share share(double due, boolean fairShare) {
            return new Share(name, Objects.requireNonNull(team), running, waiting, load, due, divide(due, fairShare));
        }

        private double weight() {
            return team == null ? 1 : team.weight();
        }

        private void wants(Task task) {
            wantedLoad += task.load();
            wantedExecutors += task.executors();
        }
    }
}
