package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The life of each task in a replay: it arrives, starts as plans say, ends, and lets others arrive. */
final class ReplayedTasks {
    private final Fleet fleet;
    private final Memory memory;

    private final EventQueue events;
    private final Map<String, ScenarioAgent> agents = new HashMap<>();
    private final Map<String, TaskProgress> progressById = new LinkedHashMap<>();
    private final Set<String> spent;

    private final ReplayedPushes pushes;
    private final ReplayedMachines machines;
    private final List<Run> runs = new ArrayList<>();
    private final Map<String, Running> running = new LinkedHashMap<>();

    private final ReplayedQueue queue;
    private final UnstartedTasks unstarted;
    private int finished;
    private long orders;

    ReplayedTasks(ReplayInput input, EventQueue events) {
        this.fleet = input.start().fleet();
        this.memory = input.memory();
        this.queue = new ReplayedQueue(input.start().waiting());
        this.events = events;
        this.spent = new HashSet<>(input.start().provisioning().leaving());
        input.agents().forEach(agent -> agents.put(agent.agent().name(), agent));
        input.scripts().forEach(script -> progressById.put(script.task().id(), new TaskProgress(script)));
        this.pushes = new ReplayedPushes(progressById.values(), queue);
        this.machines = new ReplayedMachines(input.start().samples(), events, this::kill, this::expectEnd);
        this.unstarted = new UnstartedTasks(this, queue, events);
        addTasks(input.start());
    }

    TaskQueue waiting() {
        return queue.tasks();
    }

    Collection<Running> running() {
        return running.values();
    }

    Map<String, AgentSample> samples() {
        return machines.samples();
    }

    int finished() {
        return finished;
    }

    /** The one-shot agents whose tasks have ended. */
    Set<String> spentAgents() {
        return spent;
    }

    void start(Start start) {
        TaskProgress progress = admit(start);
        begin(progress, new Running(start.task(), start.host().name(), events.now()));
        machines.add(progress, start.host(), agents.get(start.host().name()));
    }

    /** The task holds its slot from now on, and has the new agent to itself. */
    void order(Start order) {
        TaskProgress progress = admit(order);
        String name = order.host().name();
        Cloud cloud = order.host().requireCloud();
        double online = events.now() + cloud.startSeconds();
        progress.running = new Running(progress.task, name, online, false, false);
        progress.workDone = false;
        running.put(progress.task.id(), progress.running);
        if (progress.task.timesOutAt() + Task.TIME_TOLERANCE < online) {
            timeOut(new Wait(progress.task, CloudReason.starting(cloud, name, false)));
        } else {
            Running run = new Running(progress.task, name, online);
            events.add(online, EventQueue.Kind.AGENT, orders++, () -> {
                if (!progress.cancelled && progress.whyUnstarted == null) {
                    begin(progress, run);
                }
            });
        }
    }

    void preempt(Preemption preemption) {
        Task taker = preemption.taker().task();
        memory.preempted(preemption, events.now());
        progressOf(taker).overtook = preemption.taker().overtakes().size();
        preemption.victims().forEach(victim -> end(progressOf(victim.task()), Outcome.PREEMPTED, taker.id()));
    }

    void timeOut(Wait wait) {
        unstarted.timeOut(progressOf(wait.task()), wait);
    }

    void loseAllOn(String agent) {
        for (Running run :
                running().stream().filter(run -> run.agent().equals(agent)).toList()) {
            end(progressOf(run.task()), Outcome.LOST, null);
        }
    }

    /** With nothing left to happen, the youngest block that only waits for tasks which cannot start fails. */
    boolean breakDeadlock(Plan last) {
        Optional<TaskProgress> stuck = running().stream()
                .map(run -> progressOf(run.task()))
                .filter(progress ->
                        progress.workDone && progress.nested.stream().allMatch(inner -> inner.running == null))
                .reduce((older, younger) -> younger);
        stuck.ifPresent(block -> {
            unstarted.giveUpNestedIn(block, last);
            end(block, Outcome.FAILED, null);
            endIfReleased(block.parent);
        });
        return stuck.isPresent();
    }

    Schedule schedule(Plan last) {
        return new Schedule(fleet, agents, runs, UnstartedTasks.among(progressById.values(), last));
    }

    private void addTasks(Snapshot start) {
        Set<String> present = start.waiting().stream().map(Task::id).collect(Collectors.toCollection(HashSet::new));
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

    private TaskProgress admit(Start started) {
        TaskProgress progress = progressOf(started.task());
        queue.remove(progress.task);
        memory.started(started, events.now());
        progress.overtook += started.overtakes().size();
        return progress;
    }

    private void begin(TaskProgress progress, Running run) {
        ScenarioAgent agent = agents.get(run.agent());
        Double failsAfter = agent == null ? null : agent.failsAfter();
        double seconds =
                failsAfter == null ? progress.script.duration() / (agent == null ? 1 : agent.speed()) : failsAfter;
        running.put(progress.task.id(), run);
        progress.running = run;
        progress.workDone = false;
        progress.workEnds = run.started() + seconds;
        progress.pace = 1;
        progress.outcome = failsAfter == null ? progress.script.outcome() : Outcome.FAILED;
        progress.end = null;
        progress.runIndex = runs.size();
        runs.add(new Run(
                progress.task,
                run.agent(),
                run.started(),
                Double.POSITIVE_INFINITY,
                progress.outcome,
                progress.overtook,
                null));
        progress.overtook = 0;
        expectEnd(progress);
        if (!progress.everStarted) {
            progress.everStarted = true;
            progress.nested.forEach(this::prerequisiteMet);
        }
    }

    private void expectEnd(TaskProgress progress) {
        Running run = progress.running;
        Outcome outcome = progress.workEnds > progress.cancelledAt() ? Outcome.ABORTED : progress.outcome;
        runs.set(progress.runIndex, runs.get(progress.runIndex).ended(Double.POSITIVE_INFINITY, outcome, null));
        if (progress.end != null) {
            progress.end.cancel();
        }
        double time = Math.max(events.now(), Math.min(progress.workEnds, progress.cancelledAt()));
        progress.end = events.add(time, EventQueue.Kind.END, progress.runIndex, () -> {
            if (progress.running == run) {
                progress.workDone = true;
                if (progress.unfinishedNested > 0) {
                    machines.update(progress);
                }
                endIfReleased(progress);
            }
        });
    }

    private void kill(TaskProgress progress) {
        end(progress, Outcome.KILLED, null);
        endIfReleased(progress.parent);
    }

    /** Ends a task whose work and nested tasks are done, and then the blocks that were only waiting for it. */
    void endIfReleased(@Nullable TaskProgress innermost) {
        for (TaskProgress progress = innermost; progress != null; progress = progress.parent) {
            if (progress.running == null || !progress.workDone || progress.unfinishedNested > 0) {
                return;
            }
            end(progress, runs.get(progress.runIndex).outcome(), null);
        }
    }

    void end(TaskProgress progress, Outcome outcome, @Nullable String taker) {
        boolean seen = machines.remove(progress);
        Running run = Objects.requireNonNull(running.remove(progress.task.id()));
        progress.running = null;
        runs.set(progress.runIndex, runs.get(progress.runIndex).ended(events.now(), outcome, taker));
        Host host = fleet.host(run.agent());
        memory.ended(run, host, outcome, events.now());
        if (seen && host != null && host.pool().sizing() != Sizing.OFF) {
            memory.measured(run, progress.script.used(), outcome);
        }
        if (host != null && host.isSlot()) {
            spent.add(host.name());
        }
        if (outcome.runsAgain()) {
            progress.task = outcome == Outcome.PREEMPTED ? progress.task.afterPreemption() : progress.task;
            queue.add(progress.task);
            return;
        }
        finish(progress);
    }

    /** It no longer waits, neither in the queue nor for an agent that was ordered for it. */
    void withdraw(TaskProgress progress) {
        queue.remove(progress.task);
        running.remove(progress.task.id());
        progress.running = null;
        progress.left = progress.whyUnstarted == null ? events.now() : progress.left;
    }

    void finish(TaskProgress progress) {
        finished++;
        progress.finished = true;
        progress.followers.forEach(this::prerequisiteMet);
        if (progress.parent != null) {
            nestedEnded(progress.parent);
        }
    }

    void nestedEnded(TaskProgress block) {
        if (block.unfinishedNested > 1 || block.script.tail() == 0) {
            block.unfinishedNested--;
            return;
        }
        events.add(events.now() + block.script.tail(), EventQueue.Kind.END, block.runIndex, () -> {
            block.unfinishedNested--;
            endIfReleased(block);
        });
    }

    private void prerequisiteMet(TaskProgress progress) {
        if (--progress.prerequisites == 0) {
            arriveAt(progress, Math.max(progress.task.submitted(), events.now() + progress.script.delay()));
        }
    }

    private void arriveAt(TaskProgress progress, double time) {
        events.add(time, EventQueue.Kind.ARRIVAL, progress.task.sequence(), () -> {
            Task task = progress.task;
            Build build = pushes.buildOf(task, time);
            pushes.supersedeBy(build.id()).forEach(tasks -> unstarted.cancelIfToldTo(tasks, fleet.policy()));
            progress.task = task.submittedAt(time, build);
            if (progress.whyUnstarted == null) {
                queue.add(progress.task);
                if (Double.isFinite(progress.cancelledAt())) {
                    events.add(
                            progress.cancelledAt(),
                            EventQueue.Kind.END,
                            task.sequence(),
                            () -> unstarted.cancel(progress));
                }
            }
        });
    }

    private TaskProgress progressOf(Task task) {
        return Objects.requireNonNull(progressById.get(task.id()), task.id());
    }
}
