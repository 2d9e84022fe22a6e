package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a farm forward under a planner, on a simulated clock, carrying out every plan in full. */
public final class Replay {
    private final Snapshot start;
    private final Memory memory;
    private final Planner planner;
    private final Partitions partitions;
    private final EventQueue events = new EventQueue();
    private final Map<String, ScenarioAgent> agents = new HashMap<>();
    private final Map<String, Integer> outages = new HashMap<>();
    private final Map<String, TaskProgress> progressById = new LinkedHashMap<>();
    private final Set<String> spent;
    private final Map<String, Build> builds = new HashMap<>();

    private final List<Run> runs = new ArrayList<>();

    private double now;
    private int finished;
    private long orders;

    /** The planner is shown the whole farm each time. */
    public Replay(ReplayInput input, Planner planner) {
        this(input, planner, false);
    }

    private Replay(ReplayInput input, Planner planner, boolean split) {
        this.start = input.start();
        this.memory = input.memory();
        this.planner = planner;
        this.partitions = new Partitions(input, split);
        this.now = start.now();

        start.offline().forEach(name -> outages.put(name, 1));
        this.spent = new HashSet<>(start.provisioning().leaving());
        start.provisioning().launches().forEach(this::addLaunch);
        input.agents().forEach(this::addAgent);
        addTasks(input.scripts());
    }

    /** The planner may be shown parts of the farm that share nothing, which is faster. */
    public static Replay byPartition(ReplayInput input, Planner planner) {
        return new Replay(input, planner, true);
    }

    /** Runs to the end. */
    public Schedule run() {
        return runWhile(finishedTasks -> true);
    }

    /** @param goOn is told before each instant how many tasks have ended, and may stop the replay there */
    public Schedule runWhile(IntPredicate goOn) {
        double passedAt = Double.NaN;
        while (goOn.test(finished)) {
            boolean repeat = passedAt == now && events.nextTime() > now && nextPassAt() == now;
            events.runUntil(now);
            pass(partitions.all().stream()
                    .filter(partition -> !repeat || partition.plan.nextPassAt() == now)
                    .toList());
            passedAt = now;
            double next = Math.min(events.nextTime(), nextPassAt());
            if (Double.isFinite(next)) {
                now = Math.max(now, next);
            } else if (!breakDeadlock()) {
                break;
            }
        }
        return schedule();
    }

    private double nextPassAt() {
        return partitions.all().stream()
                .mapToDouble(partition -> partition.plan.nextPassAt())
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private void addAgent(ScenarioAgent agent) {
        String name = agent.agent().name();
        agents.put(name, agent);
        for (ScenarioAgent.Outage outage : agent.offline()) {
            events.add(outage.from(), EventQueue.Kind.AGENT, agents.size(), () -> goOffline(name));
            events.add(
                    outage.until(),
                    EventQueue.Kind.AGENT,
                    agents.size(),
                    () -> outages.computeIfPresent(name, (same, count) -> count == 1 ? null : count - 1));
        }
    }

    /** An agent that is late is not expected at all. */
    private void addLaunch(String agent, Provisioning.Launch launch) {
        Host host = start.fleet().host(agent);
        Cloud cloud = host == null ? null : host.cloud();
        if (cloud != null && now < launch.lateAt(cloud)) {
            events.add(
                    Math.max(now, launch.ordered() + cloud.startSeconds()),
                    EventQueue.Kind.AGENT,
                    host.index(),
                    () -> outages.remove(agent));
        }
    }

    private void addTasks(List<TaskScript> scripts) {
        scripts.forEach(script -> progressById.put(script.task().id(), new TaskProgress(script)));
        Set<String> present = new HashSet<>();
        for (Task task : start.waiting()) {
            present.add(task.id());
            joinQueue(task);
        }
        for (Running run : start.running()) {
            present.add(run.task().id());
            begin(progressOf(run.task()), run);
        }
        for (TaskProgress progress : progressById.values()) {
            TaskProgress parent = progressById.get(progress.task.parent());
            if (parent != null) {
                parent.nest(progress);
            }
            progress.script.after().forEach(id -> progressById.get(id).precede(progress));
            if (present.contains(progress.task.id())) {
                progress.prerequisites = -1;
            } else if (progress.prerequisites == 0) {
                arriveAt(progress, progress.task.submitted());
            }
        }
    }

    private Snapshot snapshot(Partition partition) {
        return new Snapshot(
                now,
                start.phase(),
                start.fleet(),
                outages.keySet(),
                start.cpu(),
                partition.running.values(),
                partition.waiting,
                start.refusals(),
                start.provisioning().withLeaving(spent));
    }

    private void pass(List<Partition> due) {
        List<Plan> plans = planner.planEach(due.stream().map(this::snapshot).toList(), memory);
        for (int at = 0; at < due.size(); at++) {
            due.get(at).plan = plans.get(at);
            carryOut(plans.get(at));
        }
    }

    private void carryOut(Plan plan) {
        for (Start started : plan.starts()) {
            begin(admit(started), new Running(started.task(), started.host().name(), now));
        }
        plan.orders().forEach(this::order);
        for (Preemption preemption : plan.preemptions()) {
            memory.preempted(preemption, now);
            progressOf(preemption.taker().task()).overtook =
                    preemption.taker().overtake().passed().size();
            preemption
                    .victims()
                    .forEach(victim -> end(
                            progressOf(victim.task()),
                            Outcome.PREEMPTED,
                            preemption.taker().task().id()));
        }
        memory.adopt(plan);
    }

    private TaskProgress admit(Start started) {
        TaskProgress progress = progressOf(started.task());
        leaveQueue(progress.task);
        memory.started(started, now);
        progress.overtook += started.overtake().passed().size();
        return progress;
    }

    /** The task holds its slot from now on, and has the new agent to itself. */
    private void order(Start order) {
        TaskProgress progress = admit(order);
        String cloud = order.host().name();
        double online = now + Objects.requireNonNull(order.host().cloud()).startSeconds();
        progress.running = new Running(progress.task, cloud, online, false, false);
        progress.workDone = false;
        partitions.of(progress.task).running.put(progress.task.id(), progress.running);
        events.add(
                online,
                EventQueue.Kind.AGENT,
                orders++,
                () -> begin(progress, new Running(progress.task, cloud, online)));
    }

    private void begin(TaskProgress progress, Running run) {
        ScenarioAgent agent = agents.get(run.agent());
        Double failsAfter = agent == null ? null : agent.failsAfter();
        double seconds =
                failsAfter == null ? progress.script.duration() / (agent == null ? 1 : agent.speed()) : failsAfter;
        Outcome outcome = failsAfter == null ? progress.script.outcome() : Outcome.FAILED;
        partitions.of(progress.task).running.put(progress.task.id(), run);
        progress.running = run;
        progress.workDone = false;
        progress.runIndex = runs.size();
        runs.add(new Run(
                progress.task, run.agent(), run.started(), Double.POSITIVE_INFINITY, outcome, progress.overtook, null));
        progress.overtook = 0;
        events.add(Math.max(now, run.started() + seconds), EventQueue.Kind.END, progress.runIndex, () -> {
            if (progress.running == run) {
                progress.workDone = true;
                endIfReleased(progress);
            }
        });
        if (!progress.everStarted) {
            progress.everStarted = true;
            progress.nested.forEach(this::prerequisiteMet);
        }
    }

    /** Ends a task whose work and nested tasks are done, and then the blocks that were only waiting for it. */
    private void endIfReleased(TaskProgress innermost) {
        for (TaskProgress progress = innermost; progress != null; progress = progress.parent) {
            if (progress.running == null || !progress.workDone || progress.unfinishedNested > 0) {
                return;
            }
            end(progress, runs.get(progress.runIndex).outcome(), null);
        }
    }

    private void end(TaskProgress progress, Outcome outcome, @Nullable String taker) {
        Running run =
                Objects.requireNonNull(partitions.of(progress.task).running.remove(progress.task.id()));
        progress.running = null;
        runs.set(progress.runIndex, runs.get(progress.runIndex).ended(now, outcome, taker));
        Host host = start.fleet().host(run.agent());
        memory.ended(run, host, outcome, now);
        if (host != null && host.isSlot()) {
            spent.add(host.name());
        }
        if (outcome.runsAgain()) {
            progress.task = outcome == Outcome.PREEMPTED ? progress.task.afterPreemption() : progress.task;
            joinQueue(progress.task);
            return;
        }
        finished++;
        progress.finished = true;
        progress.followers.forEach(this::prerequisiteMet);
        if (progress.parent != null) {
            nestedEnded(progress.parent);
        }
    }

    private void nestedEnded(TaskProgress block) {
        if (block.unfinishedNested > 1 || block.script.tail() == 0) {
            block.unfinishedNested--;
            return;
        }

        events.add(now + block.script.tail(), EventQueue.Kind.END, block.runIndex, () -> {
            block.unfinishedNested--;
            endIfReleased(block);
        });
    }

    private void goOffline(String agent) {
        outages.merge(agent, 1, Integer::sum);
        for (Running run : running().filter(run -> run.agent().equals(agent)).toList()) {
            end(progressOf(run.task()), Outcome.LOST, null);
        }
    }

    private void prerequisiteMet(TaskProgress progress) {
        if (--progress.prerequisites == 0) {
            arriveAt(progress, Math.max(progress.task.submitted(), now + progress.script.delay()));
        }
    }

    private void arriveAt(TaskProgress progress, double time) {
        events.add(time, EventQueue.Kind.ARRIVAL, progress.task.sequence(), () -> {
            Task task = progress.task;
            Build build = builds.computeIfAbsent(task.build().id(), id -> new Build(id, time, task.sequence()));
            progress.task = task.submittedAt(time, build);
            if (progress.whyUnstarted == null) {
                joinQueue(progress.task);
            }
        });
    }

    /** With nothing left to happen, the youngest block that only waits for tasks which cannot start fails. */
    private boolean breakDeadlock() {
        Optional<TaskProgress> stuck = running()
                .map(run -> progressOf(run.task()))
                .filter(progress ->
                        progress.workDone && progress.nested.stream().allMatch(inner -> inner.running == null))
                .reduce((older, younger) -> younger);
        stuck.ifPresent(block -> {
            Map<String, String> reasons = reasonsOfLastPlan();
            for (TaskProgress inner : block.nested) {
                if (!inner.finished) {
                    inner.whyUnstarted =
                            reasons.getOrDefault(inner.task.id(), "was never submitted") + ", so its parent failed";
                    leaveQueue(inner.task);
                }
            }
            end(block, Outcome.FAILED, null);
            if (block.parent != null) {
                endIfReleased(block.parent);
            }
        });
        return stuck.isPresent();
    }

    private Schedule schedule() {
        Map<String, String> reasons = reasonsOfLastPlan();
        List<Schedule.Unstarted> unstarted = progressById.values().stream()
                .filter(progress -> !progress.finished && progress.running == null)
                .map(progress -> new Schedule.Unstarted(
                        progress.task,
                        progress.prerequisites <= 0,
                        Objects.requireNonNullElse(
                                progress.whyUnstarted,
                                reasons.getOrDefault(
                                        progress.task.id(),
                                        "was never submitted, because a task before it never ran"))))
                .toList();
        return new Schedule(start.fleet(), runs, unstarted);
    }

    private Map<String, String> reasonsOfLastPlan() {
        return partitions.all().stream()
                .flatMap(partition -> partition.plan.waits().stream())
                .collect(Collectors.toMap(
                        wait -> wait.task().id(), wait -> wait.reason().wording()));
    }

    private void joinQueue(Task task) {
        partitions.of(task).joinQueue(task);
    }

    private void leaveQueue(Task task) {
        partitions.of(task).leaveQueue(task);
    }

    private Stream<Running> running() {
        return partitions.all().stream().flatMap(partition -> partition.running.values().stream());
    }

    private TaskProgress progressOf(Task task) {
        return Objects.requireNonNull(progressById.get(task.id()), task.id());
    }
}
