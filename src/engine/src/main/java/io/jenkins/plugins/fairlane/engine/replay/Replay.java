package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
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

/** Runs a course forward under a planner, on a simulated clock, carrying out every plan in full. */
public final class Replay {
    private final Snapshot start;
    private final Memory memory;
    private final Planner planner;
    private final Parts parts;
    private final Agenda agenda = new Agenda();
    private final Map<String, ScenarioAgent> agents = new HashMap<>();
    private final Map<String, Integer> outages = new HashMap<>();
    private final Map<String, Actor> actors = new LinkedHashMap<>();
    private final Map<String, Build> builds = new HashMap<>();
    private final Map<String, Running> running = new LinkedHashMap<>();
    private final List<Task> waiting;
    private final List<Run> runs = new ArrayList<>();
    private Plan plan = Plan.of(List.of(), List.of());
    /** The latest plan for the whole queue, where the repeats since have only covered parts of it. */
    private Plan wholePlan = plan;

    private double now;
    private int finished;

    public Replay(Course course, Planner planner) {
        this.start = course.start();
        this.memory = course.memory();
        this.planner = planner;
        this.parts = new Parts(course);
        this.now = start.now();
        this.waiting = new ArrayList<>(start.waiting());
        start.offline().forEach(name -> outages.put(name, 1));
        course.agents().forEach(this::addAgent);
        addTasks(course.scripts());
    }

    /** Runs to the end. */
    public Schedule run() {
        return runWhile(finishedTasks -> true);
    }

    /** @param goOn is told before each instant how many tasks have ended, and may stop the replay there */
    public Schedule runWhile(IntPredicate goOn) {
        double passedAt = Double.NaN;
        double periodEndsAt = Double.POSITIVE_INFINITY;
        while (goOn.test(finished)) {
            boolean repeat = plan.nextPassAt() == passedAt && passedAt == now && agenda.nextTime() > now;
            agenda.runUntil(now);
            List<Task> queue = repeat ? parts.affectedBy(plan, waiting, id -> actors.get(id).task) : waiting;
            pass(queue);
            passedAt = now;
            wholePlan = queue == waiting ? plan : wholePlan;
            periodEndsAt = queue == waiting ? plan.periodEndsAt() : Math.min(periodEndsAt, plan.periodEndsAt());
            double next = Math.min(agenda.nextTime(), Math.min(plan.nextPassAt(), periodEndsAt));
            if (Double.isFinite(next)) {
                now = Math.max(now, next);
            } else if (!breakDeadlock()) {
                break;
            }
        }
        return schedule();
    }

    private void addAgent(ScenarioAgent agent) {
        String name = agent.agent().name();
        agents.put(name, agent);
        for (ScenarioAgent.Outage outage : agent.offline()) {
            agenda.add(outage.from(), Agenda.Kind.AGENT, agents.size(), () -> goOffline(name));
            agenda.add(
                    outage.until(),
                    Agenda.Kind.AGENT,
                    agents.size(),
                    () -> outages.computeIfPresent(name, (same, count) -> count == 1 ? null : count - 1));
        }
    }

    private void addTasks(List<Script> scripts) {
        scripts.forEach(script -> actors.put(script.task().id(), new Actor(script)));
        Set<String> present = new HashSet<>();
        waiting.forEach(task -> present.add(task.id()));
        for (Running run : start.running()) {
            present.add(run.task().id());
            begin(actor(run.task()), run);
        }
        for (Actor actor : actors.values()) {
            Actor parent = actors.get(actor.task.parent());
            if (parent != null) {
                parent.nest(actor);
            }
            actor.script.after().forEach(id -> actors.get(id).precede(actor));
            if (present.contains(actor.task.id())) {
                actor.prerequisites = -1;
            } else if (actor.prerequisites == 0) {
                arriveAt(actor, actor.task.submitted());
            }
        }
    }

    private void pass(List<Task> queue) {
        plan = planner.plan(
                new Snapshot(
                        now,
                        start.phase(),
                        start.fleet(),
                        outages.keySet(),
                        start.cpu(),
                        running.values(),
                        queue,
                        start.refusals()),
                memory);
        for (Start started : plan.starts()) {
            Actor actor = actor(started.task());
            leaveQueue(actor.task);
            memory.started(started, now);
            actor.overtook += started.overtake().passed().size();
            begin(actor, new Running(actor.task, started.host().name(), now));
        }
        for (Preemption preemption : plan.preemptions()) {
            memory.preempted(preemption, now);
            actor(preemption.taker().task()).overtook =
                    preemption.taker().overtake().passed().size();
            preemption
                    .victims()
                    .forEach(victim -> end(
                            actor(victim.task()),
                            Outcome.PREEMPTED,
                            preemption.taker().task().id()));
        }
        memory.adopt(plan);
    }

    private void begin(Actor actor, Running run) {
        ScenarioAgent agent = agents.get(run.agent());
        Double failsAfter = agent == null ? null : agent.failsAfter();
        double seconds =
                failsAfter == null ? actor.script.duration() / (agent == null ? 1 : agent.speed()) : failsAfter;
        Outcome outcome = failsAfter == null ? actor.script.outcome() : Outcome.FAILED;
        running.put(actor.task.id(), run);
        actor.running = run;
        actor.workDone = false;
        actor.runIndex = runs.size();
        runs.add(new Run(
                actor.task, run.agent(), run.started(), Double.POSITIVE_INFINITY, outcome, actor.overtook, null));
        actor.overtook = 0;
        agenda.add(Math.max(now, run.started() + seconds), Agenda.Kind.END, actor.runIndex, () -> {
            if (actor.running == run) {
                actor.workDone = true;
                endIfReleased(actor);
            }
        });
        if (!actor.everStarted) {
            actor.everStarted = true;
            actor.nested.forEach(this::prerequisiteMet);
        }
    }

    /** Ends a task whose work and nested tasks are done, and then the blocks that were only waiting for it. */
    private void endIfReleased(Actor innermost) {
        for (Actor actor = innermost; actor != null; actor = actor.parent) {
            if (actor.running == null || !actor.workDone || actor.unfinishedNested > 0) {
                return;
            }
            end(actor, runs.get(actor.runIndex).outcome(), null);
        }
    }

    private void end(Actor actor, Outcome outcome, @Nullable String taker) {
        Running run = Objects.requireNonNull(running.remove(actor.task.id()));
        actor.running = null;
        runs.set(actor.runIndex, runs.get(actor.runIndex).ended(now, outcome, taker));
        memory.ended(run, start.fleet().host(run.agent()), outcome, now);
        if (outcome.runsAgain()) {
            actor.task = outcome == Outcome.PREEMPTED ? actor.task.afterPreemption() : actor.task;
            joinQueue(actor.task);
            return;
        }
        finished++;
        actor.finished = true;
        actor.followers.forEach(this::prerequisiteMet);
        if (actor.parent != null) {
            nestedEnded(actor.parent);
        }
    }

    private void nestedEnded(Actor block) {
        if (block.unfinishedNested > 1 || block.script.tail() == 0) {
            block.unfinishedNested--;
            return;
        }

        agenda.add(now + block.script.tail(), Agenda.Kind.END, block.runIndex, () -> {
            block.unfinishedNested--;
            endIfReleased(block);
        });
    }

    private void goOffline(String agent) {
        outages.merge(agent, 1, Integer::sum);
        for (Running run : running.values().stream()
                .filter(run -> run.agent().equals(agent))
                .toList()) {
            end(actor(run.task()), Outcome.LOST, null);
        }
    }

    private void prerequisiteMet(Actor actor) {
        if (--actor.prerequisites == 0) {
            arriveAt(actor, Math.max(actor.task.submitted(), now + actor.script.delay()));
        }
    }

    private void arriveAt(Actor actor, double time) {
        agenda.add(time, Agenda.Kind.ARRIVAL, actor.task.sequence(), () -> {
            Task task = actor.task;
            Build build = builds.computeIfAbsent(task.build().id(), id -> new Build(id, time, task.sequence()));
            actor.task = task.submittedAt(time, build);
            if (actor.whyUnstarted == null) {
                joinQueue(actor.task);
            }
        });
    }

    /** With nothing left to happen, the youngest block that only waits for tasks which cannot start fails. */
    private boolean breakDeadlock() {
        Optional<Actor> stuck = running.values().stream()
                .map(run -> actor(run.task()))
                .filter(actor -> actor.workDone && actor.nested.stream().allMatch(inner -> inner.running == null))
                .reduce((older, younger) -> younger);
        stuck.ifPresent(block -> {
            Map<String, String> reasons = reasonsOfLastPlan();
            for (Actor inner : block.nested) {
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
        List<Schedule.Unstarted> unstarted = actors.values().stream()
                .filter(actor -> !actor.finished && actor.running == null)
                .map(actor -> new Schedule.Unstarted(
                        actor.task,
                        actor.prerequisites <= 0,
                        Objects.requireNonNullElse(
                                actor.whyUnstarted,
                                reasons.getOrDefault(
                                        actor.task.id(), "was never submitted, because a task before it never ran"))))
                .toList();
        return new Schedule(start.fleet(), runs, unstarted);
    }

    private Map<String, String> reasonsOfLastPlan() {
        return Stream.concat(wholePlan.waits().stream(), plan.waits().stream())
                .collect(Collectors.toMap(
                        wait -> wait.task().id(), wait -> wait.reason().wording(), (older, newer) -> newer));
    }

    private void joinQueue(Task task) {
        waiting.add(-Collections.binarySearch(waiting, task, Task.BY_SUBMISSION) - 1, task);
    }

    private void leaveQueue(Task task) {
        int position = Collections.binarySearch(waiting, task, Task.BY_SUBMISSION);
        if (position >= 0) {
            waiting.remove(position);
        }
    }

    private Actor actor(Task task) {
        return Objects.requireNonNull(actors.get(task.id()), task.id());
    }
}
