package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What runs where, judged by the plain words of the rules and by none of the engine's code. */
final class Floor {
    private final Snapshot snapshot;
    private final List<Running> running;
    private final Set<String> waitingBlocks;
    private final Set<Running> leaving;
    private List<Task> starving;

    /** @param leaving the runs that have been told to stop */
    Floor(Snapshot snapshot, Set<Running> leaving) {
        this.snapshot = snapshot;
        this.running = new ArrayList<>(snapshot.running());
        this.leaving = leaving;
        Set<String> parents = Stream.concat(
                        snapshot.waiting().stream(), running.stream().map(Running::task))
                .map(Task::parent)
                .collect(Collectors.toSet());
        this.waitingBlocks = running.stream()
                .map(run -> run.task().id())
                .filter(parents::contains)
                .collect(Collectors.toSet());
    }

    void add(Start start) {
        running.add(new Running(start.task(), start.host().name(), snapshot.now()));
    }

    void removeLeaving() {
        running.removeAll(leaving);
    }

    boolean drains(Host host) {
        return running.stream().anyMatch(run -> run.agent().equals(host.name()) && leaving.contains(run));
    }

    List<Host> matching(Task task) {
        return snapshot.fleet().agentsOf(task.label()).hosts();
    }

    boolean fitsIfEmpty(Task task, Host host) {
        return matching(task).contains(host)
                && !snapshot.offline().contains(host.name())
                && task.load() <= host.maxLoad();
    }

    boolean fits(Task task, Host host) {
        List<Task> beside = running.stream()
                .filter(run -> run.agent().equals(host.name()))
                .map(Running::task)
                .toList();
        List<Task> counted = beside.stream()
                .filter(other -> !nested(task) || !waitingBlocks.contains(other.id()))
                .toList();
        boolean exclusive = host.exclusive()
                || task.spec().exclusive()
                || counted.stream().anyMatch(other -> other.spec().exclusive());
        return fitsIfEmpty(task, host)
                && beside.size() < host.executors()
                && counted.stream().mapToInt(Task::load).sum() + task.load() <= host.maxLoad()
                && (!exclusive || counted.stream().allMatch(other -> sameBuild(task, other)));
    }

    boolean fitsAnywhere(Task task) {
        return matching(task).stream().anyMatch(host -> fits(task, host));
    }

    boolean nested(Task task) {
        return waitingBlocks.contains(task.parent());
    }

    boolean awaited(Task task) {
        return nested(task)
                && running.stream()
                        .filter(run ->
                                !leaving.contains(run) && !run.task().id().equals(task.id()))
                        .noneMatch(
                                run -> Objects.equals(task.parent(), run.task().parent()));
    }

    boolean capped(Task task) {
        return !awaited(task)
                && (executorsOfBuild(task) >= task.spec().maxAgents()
                        || task.team().path().stream()
                                .anyMatch(team -> tasks().filter(other ->
                                                        other.team().path().contains(team))
                                                .count()
                                        >= team.maxExecutors()));
    }

    long executorsOfBuild(Task task) {
        return tasks().filter(other -> sameBuild(task, other)).count();
    }

    long executorsOfBuildOnLabel(Task task) {
        return onLabelOf(task).filter(other -> sameBuild(task, other)).count();
    }

    /** The load per weight of the task's team or folder, at the level where it parts from the other's. */
    double share(Task task, Task other) {
        return loadPerWeight(task, other, tasks());
    }

    /** The same on its label's agents. Tasks with different labels are only compared at the top, or not at all. */
    double shareOnLabel(Task task, Task other) {
        return loadPerWeight(task, other, onLabelOf(task));
    }

    boolean hasTree() {
        return snapshot.waiting().stream().anyMatch(task -> pathOf(task).size() > 2);
    }

    int priority(Task task, double time) {
        return aged(task, task.spec().priority(), time);
    }

    private int aged(Task task, int priority, double time) {
        double aging = snapshot.policy().agingSeconds();
        int steps = aging == 0 ? 0 : (int) ((time - task.submitted() + 1e-6) / aging);
        return Math.max(1, priority - steps);
    }

    int priority(Task task) {
        return aged(task, unaged(task), snapshot.now());
    }

    int unaged(Task task) {
        return lapsed(task) ? task.spec().grantedPriority() : task.spec().priority();
    }

    boolean lapsed(Task task) {
        return task.spec().grantedPriority() != task.spec().priority()
                && !awaited(task)
                && starving().stream()
                        .anyMatch(other -> !sameShare(task, other)
                                && matching(task).stream().anyMatch(host -> fitsIfEmpty(other, host)));
    }

    /** Its place in the first step of the order. */
    double level(Task task) {
        if (!awaited(task)) {
            return priority(task);
        }
        if (aheadOfAll(task)) {
            return priority(task) - 2000;
        }
        Floor atFirst = new Floor(snapshot, Set.of());
        return snapshot.waiting().stream()
                        .filter(other -> around(task).stream()
                                .map(this::hostOf)
                                .anyMatch(host -> matching(other).contains(host) && other.load() <= host.maxLoad()))
                        .mapToInt(atFirst::priority)
                        .reduce(priority(task), Math::min)
                - 0.5;
    }

    boolean aheadOfAll(Task task) {
        return awaited(task)
                && around(task).stream()
                        .map(this::hostOf)
                        .anyMatch(host -> running.stream()
                                        .filter(run -> run.agent().equals(host.name())
                                                && waitingBlocks.contains(
                                                        run.task().id()))
                                        .count()
                                >= host.executors());
    }

    private List<Running> around(Task task) {
        return running.stream()
                .filter(run -> nested(task) && run.task().id().equals(task.parent()))
                .flatMap(block -> Stream.concat(Stream.of(block), around(block.task()).stream()))
                .toList();
    }

    private Host hostOf(Running run) {
        return snapshot.fleet().host(run.agent());
    }

    private List<Task> starving() {
        if (starving == null) {
            Floor atFirst = new Floor(snapshot, Set.of());
            starving = snapshot.waiting().stream()
                    .filter(task -> snapshot.now() + 1e-6 >= task.submitted() + 3600
                            && task.spec().priority() <= snapshot.policy().defaultPriority()
                            && !atFirst.capped(task))
                    .toList();
        }
        return starving;
    }

    static boolean sameBuild(Task one, Task other) {
        return one.build().id().equals(other.build().id());
    }

    boolean sameShare(Task one, Task other) {
        return pathOf(one).equals(pathOf(other));
    }

    /** Its teams and folders from the top, and then an empty name for the jobs that lie directly in the last. */
    private List<String> pathOf(Task task) {
        List<String> path = new ArrayList<>();
        if (snapshot.policy().fairShare()) {
            task.team().path().forEach(team -> path.add(team.name()));
            List<String> names = List.of(task.job().split("/"));
            if (!snapshot.policy().teams().contains(task.team()) && names.size() > 2) {
                path.addAll(names.subList(1, names.size() - 1));
            }
        }
        path.add("");
        return path;
    }

    private double loadPerWeight(Task task, Task other, Stream<Task> among) {
        List<String> own = pathOf(task);
        List<String> theirs = pathOf(other);
        int level = IntStream.range(0, own.size())
                .filter(at -> !own.get(at).equals(theirs.get(at)))
                .findFirst()
                .orElse(0);
        List<Team> teams = task.team().path();
        return among.filter(one -> pathOf(one).size() > level
                                && pathOf(one).subList(0, level + 1).equals(own.subList(0, level + 1)))
                        .mapToInt(Task::load)
                        .sum()
                / (level < teams.size() ? teams.get(level).weight() : 1);
    }

    private Stream<Task> tasks() {
        return running.stream().map(Running::task);
    }

    private Stream<Task> onLabelOf(Task task) {
        return running.stream()
                .filter(run -> matching(task).contains(snapshot.fleet().host(run.agent())))
                .map(Running::task);
    }
}
