package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;

/** Runs a farm forward under a planner, on a simulated clock, carrying out every plan in full. */
public final class Replay {
    /** Hours recur for ever. Once they have changed so often and for a week with nothing starting, nothing is taken to. */
    private static final int IDLE_CHANGES = 8;

    private static final double IDLE_SECONDS = 8 * 24 * 3600;

    private final Snapshot start;
    private final Memory memory;
    private final Planner planner;

    private final EventQueue events;
    private final ReplayedTasks tasks;
    private final Map<String, Integer> outages = new HashMap<>();
    private final Fleets fleets;
    private Fleet fleet;
    private Plan plan = Plan.of(List.of(), List.of());
    private boolean agentsChanged;
    private int idleChanges;
    private double idleSince;

    public Replay(ReplayInput input, Planner planner) {
        this.start = input.start();
        this.memory = input.memory();
        this.planner = planner;
        this.fleet = start.fleet();
        this.fleets = new Fleets(
                input.agents(),
                fleet.clouds().stream().map(Host::cloud).toList(),
                input.scripts().stream()
                        .map(script -> script.task().label())
                        .distinct()
                        .toList());

        this.events = new EventQueue(start.now());
        this.tasks = new ReplayedTasks(input, events);
        this.idleSince = start.now();
        start.offline().forEach(name -> outages.put(name, 1));
        start.provisioning().launches().forEach(this::addLaunch);
        for (int at = 0; at < input.agents().size(); at++) {
            addEvents(input.agents().get(at), at + 1);
        }
    }

    /** Runs to the end. */
    public Schedule run() {
        return runWhile(finishedTasks -> true);
    }

    /** @param goOn is told before each instant how many tasks have ended, and may stop the replay there */
    public Schedule runWhile(IntPredicate goOn) {

        while (goOn.test(tasks.finished())) {
            double now = events.now();

            if (events.nextTime() <= now) {
                noteProgress();
            }
            events.runDue();
            if (agentsChanged) {
                fleet = fleets.at(now, fleet.timetable());
                agentsChanged = false;
            }
            Fleet before = fleet;
            fleet = fleet.at(now);
            idleChanges += fleet == before ? 0 : 1;
            Snapshot snapshot = snapshot();
            memory.jobs().nesting().learnFrom(snapshot);
            plan = planner.plan(snapshot, memory);
            carryOut();
            if (!advance()) {
                break;
            }
        }
        return tasks.schedule(plan);
    }

    /** Sets the clock to the next instant. False if there is none. */
    private boolean advance() {
        boolean givenUp = idleChanges >= IDLE_CHANGES && events.now() - idleSince >= IDLE_SECONDS;
        double next = givenUp
                ? events.nextTime()
                : Math.min(events.nextTime(), Math.min(plan.nextPassAt(), nextChangeOfHours()));
        if (Double.isFinite(next)) {
            events.setClock(Math.max(events.now(), next));
            return true;
        }
        if (idleChanges > 0) {
            events.setClock(idleSince);
            idleChanges = 0;
        }
        return tasks.breakDeadlock(plan);
    }

    private double nextChangeOfHours() {
        double change = fleet.timetable().nextChange();
        return Double.isFinite(change)
                        && plan.verdicts().stream()
                                .anyMatch(verdict -> !verdict.obstacle().hopeless())
                ? change
                : Double.POSITIVE_INFINITY;
    }

    private void noteProgress() {
        idleChanges = 0;
        idleSince = events.now();
    }

    private void addEvents(ScenarioAgent agent, int position) {
        String name = agent.agent().name();
        BiConsumer<Double, Runnable> at = (time, action) -> events.add(time, EventQueue.Kind.AGENT, position, action);
        agent.changes().forEach(change -> at.accept(change.at(), () -> agentsChanged = true));
        for (ScenarioAgent.Outage outage : agent.offline()) {
            at.accept(outage.from(), () -> {
                outages.merge(name, 1, Integer::sum);
                tasks.loseAllOn(name);
            });
            at.accept(
                    outage.until(),
                    () -> outages.computeIfPresent(name, (same, count) -> count == 1 ? null : count - 1));
        }
    }

    /** An agent that is late is not expected at all. */
    private void addLaunch(String agent, Provisioning.Launch launch) {
        Host host = fleet.host(agent);
        Cloud cloud = host == null ? null : host.cloud();
        if (cloud != null && start.now() < launch.lateAt(cloud)) {
            double online = Math.max(start.now(), launch.ordered() + cloud.startSeconds());
            events.add(online, EventQueue.Kind.AGENT, host.index(), () -> outages.remove(agent));
        }
    }

    private Snapshot snapshot() {
        return new Snapshot(
                events.now(),
                start.phase(),
                fleet,
                outages.keySet(),
                tasks.samples(),
                new RunningTasks(tasks.running()),
                tasks.waiting(),
                start.refusals(),
                start.provisioning().withLeaving(tasks.spentAgents()),
                start.lockableTotals());
    }

    private void carryOut() {
        if (!plan.starts().isEmpty()) {
            noteProgress();
        }
        plan.starts().forEach(tasks::start);
        plan.orders().forEach(tasks::order);
        plan.preemptions().forEach(tasks::preempt);
        plan.timedOut().forEach(tasks::timeOut);
        memory.adopt(plan);
    }
}
