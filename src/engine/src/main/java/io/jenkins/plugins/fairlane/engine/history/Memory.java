package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that the scheduler knows beyond a snapshot. A pass only reads it. Not thread-safe. */
public final class Memory {
    private final JobHistory jobs = new JobHistory();
    private final Map<String, AgentHistory> agents = new HashMap<>();
    private final BackfillStates backfill = new BackfillStates();
    private final Map<String, Nomination> nominations = new LinkedHashMap<>();
    private final Map<String, Eviction> evictions = new LinkedHashMap<>();
    private Rotation rotation = new Rotation(Map.of(), 0);

    public JobHistory jobs() {
        return jobs;
    }

    public BackfillStates backfill() {
        return backfill;
    }

    public Rotation rotation() {
        return rotation;
    }

    /** Room that has been freed for a task which has not started yet, by that task's id, oldest first. */
    public Map<String, Nomination> nominations() {
        return Collections.unmodifiableMap(nominations);
    }

    /** The preempted tasks that have not started again, by id. */
    public Map<String, Eviction> evictions() {
        return Collections.unmodifiableMap(evictions);
    }

    /** Null unless this very run has been preempted, and is still cleaning up. */
    public @Nullable Eviction evictionOf(Task running) {
        Eviction eviction = evictions.get(running.id());
        return eviction != null && eviction.preemptions() == running.preemptions() ? eviction : null;
    }

    public @Nullable AgentHistory agent(String name) {
        return agents.get(name);
    }

    /** Gives an agent a past, as a scenario does. */
    public void presume(String agent, double averageSeconds, double idleSince) {
        agents.put(agent, AgentHistory.presumed(averageSeconds, idleSince));
    }

    /** A plan's starts and preemptions have all been reported, so its reservations hold. */
    public void adopt(Plan plan) {
        backfill.adopt(plan.backfill());
        plan.withdrawn().forEach(nominations::remove);
    }

    /** For a start, and for an order that the cloud has accepted. */
    public void started(Start start, double now) {
        nominations.remove(start.task().id());
        evictions.remove(start.task().id());
        backfill.started(start);
        rotation.advance(start);
        agents.computeIfPresent(
                start.host().name(), (name, agent) -> agent.with(agent.health().triedAt(now)));
    }

    /** The victims have been told to stop. They keep their executors until they are reported as ended. */
    public void preempted(Preemption preemption, double now) {
        Start taker = preemption.taker();
        backfill.overtook(taker);
        List<String> victims =
                preemption.victims().stream().map(victim -> victim.task().id()).toList();
        nominations.put(taker.task().id(), new Nomination(taker.host().name(), victims, now));
        for (Running victim : preemption.victims()) {
            evictions.put(
                    victim.task().id(),
                    new Eviction(preemption.hostOf(victim), victim.task().preemptions(), now));
        }
    }

    /** A victim could not be stopped, so the task that it was to make room for has none coming. */
    public void withdrawNomination(String taker) {
        nominations.remove(taker);
    }

    /** A victim runs on after all, so nobody waits for it to leave, and it may be chosen again. */
    public void withdrawEviction(String victim) {
        evictions.remove(victim);
    }

    /** @param host null if the agent no longer exists */
    public void ended(Running run, @Nullable Host host, Outcome outcome, double now) {
        Task task = run.task();
        double seconds = Math.max(0, now - run.started());
        String agent = host == null || host.oneShot() || host.isCloud() ? null : host.name();
        Cloud cloud = host != null && (host.isSlot() || host.isCloud()) ? host.cloud() : null;
        if (cloud != null) {
            update(Cloud.hostName(cloud.name()), history -> history.usedBy(task, seconds, now));
        }
        update(
                agent,
                history -> history.usedBy(task, seconds, now)
                        .with(history.health().after(task.job(), outcome, seconds, now, jobs.branches())));
        if (outcome == Outcome.DONE) {
            BlockHistory block = jobs.succeeded(task.job(), task.block(), seconds, agent);
            update(agent, history -> history.withSample(block, seconds));
        }
        backfill.ended(task.id(), outcome);
        if (!outcome.runsAgain()) {
            evictions.remove(task.id());
        }
    }

    /** @param used the mean CPUs and the peak memory of a run that has ended */
    public void measured(Running run, Size used, Outcome outcome) {
        jobs.sizes().learn(run.task(), used, outcome, true);
    }

    /** The same for a run of which some time or some processes were not seen. */
    public void measuredInPart(Running run, Size used, Outcome outcome) {
        jobs.sizes().learn(run.task(), used, outcome, false);
    }

    /** Somebody vouches for the agent, so its failures so far no longer count. */
    public void endRest(String agent) {
        agents.computeIfPresent(
                agent, (name, history) -> history.with(history.health().cleared()));
    }

    /** Drops what is kept for tasks that have left without ending, such as cancelled ones. */
    public void retainTasks(Predicate<String> stillThere) {
        backfill.retain(stillThere);
        nominations.keySet().removeIf(stillThere.negate());
        evictions.keySet().removeIf(stillThere.negate());
    }

    public void retainAgents(Predicate<String> exists) {
        agents.keySet().removeIf(exists.negate());
    }

    public void renameAgent(String from, String to) {
        AgentHistory history = from.equals(to) ? null : agents.remove(from);
        if (history != null) {
            agents.put(to, history);
            jobs.renameAgent(from, to);
        }
    }

    /** The present contents, for another thread to save or restore at leisure. It does no work for each block. */
    public Supplier<SavedMemory> freeze() {
        Memory frozen = new Memory();
        frozen.jobs.copyFrom(jobs);
        frozen.agents.putAll(agents);
        frozen.rotation = rotation.copy();
        frozen.backfill.restore(backfill.byTask(), backfill.overtakers());
        frozen.nominations.putAll(nominations);
        frozen.evictions.putAll(evictions);
        return frozen::save;
    }

    public SavedMemory save() {
        Map<BlockHistory.CurrentMean, Integer> positions = new IdentityHashMap<>();
        List<SavedMemory.Job> savedJobs = jobs.save(positions);
        Map<String, SavedMemory.Agent> savedAgents = new TreeMap<>();
        agents.forEach((name, agent) -> savedAgents.put(name, agent.save(positions)));
        return new SavedMemory(
                savedJobs,
                jobs.meanOfAll(),
                savedAgents,
                rotation.previousChoices(),
                rotation.draws(),
                backfill.byTask(),
                backfill.overtakers(),
                new LinkedHashMap<>(nominations),
                new LinkedHashMap<>(evictions),
                jobs.nesting().save(),
                jobs.sizes().save());
    }

    public static Memory restore(SavedMemory saved) {
        Memory memory = new Memory();
        List<BlockHistory> blocks = memory.jobs.restore(saved.jobs(), saved.meanOfAll());
        memory.jobs.nesting().restore(saved.nesting());
        memory.jobs.sizes().restore(saved.sizes());
        saved.agents()
                .forEach((name, agent) ->
                        memory.agents.put(name, AgentHistory.restore(agent, blocks, memory.jobs.branches())));
        memory.rotation = new Rotation(saved.rotation(), saved.draws());
        memory.backfill.restore(saved.backfill(), saved.overtakers());
        saved.nominations().forEach((taker, room) -> memory.nominations.put(taker, Objects.requireNonNull(room)));
        saved.evictions().forEach((victim, eviction) -> memory.evictions.put(victim, Objects.requireNonNull(eviction)));
        return memory;
    }

    private void update(@Nullable String agent, UnaryOperator<AgentHistory> change) {
        if (agent != null) {
            agents.put(agent, change.apply(agents.getOrDefault(agent, AgentHistory.NEW)));
        }
    }
}
