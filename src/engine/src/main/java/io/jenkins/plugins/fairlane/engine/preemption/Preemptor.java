package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.backfill.Clearance;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.order.Dismissal;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a task that cannot start may stop others, and which. */
public final class Preemptor {
    private final Farm farm;
    private final Backfill backfill;
    private final Placer placer;
    private final boolean active;
    private final Map<LabelState, PossibleVictims> byLabel = new IdentityHashMap<>();
    private final Map<Shape, PossibleVictims> byShape = new IdentityHashMap<>();
    private final Map<Shape, Integer> narrowedAsOfChanges = new IdentityHashMap<>();

    /** For each kind of taker whose search has failed, the least estimate for which it will fail again. */
    private final Map<Kind, Double> failures = new HashMap<>();

    private @Nullable PossibleVictims holders;
    private int failuresAsOfChanges;
    private boolean anyHeld;

    public Preemptor(Farm farm, Backfill backfill, Placer placer) {
        this.farm = farm;
        this.backfill = backfill;
        this.placer = placer;
        this.active = farm.policy().preemptsAnywhere() && farm.snapshot().phase() == Phase.NORMAL;
    }

    /** When the task will have waited long enough to preempt; infinity if preemption is off. */
    public double entitledFrom(Task task) {
        return active ? PreemptionRule.entitledFrom(task, farm.policy()) : Double.POSITIVE_INFINITY;
    }

    /** Whether backfill or an owner has kept a preemption from being made. */
    public boolean anyHeld() {
        return anyHeld;
    }

    /** False if no victim can be found in the rest of this pass for any task of a group, from one to the other. */
    public boolean mayHelp(Task oldest, Task youngest, Shape shape) {
        return !farm.isAhead(entitledFrom(oldest))
                && (onLabel(shape).mayYieldTo(youngest)
                                && possibleVictims(shape).mayYieldTo(youngest)
                        || !shape.wanted().isEmpty() && holders().mayYieldTo(youngest))
                && !farm.cloudAccess().isFailing(oldest, shape.labelAgents());
    }

    /** Whether a search has failed that stands for all of these, whose builds run nothing unless there is just one. */
    public boolean isKnownToFail(Dismissal.Slice slice, Shape shape) {
        Double failsFrom = failuresAsOfChanges == farm.changes() ? failures.get(kindOf(slice.example(), shape)) : null;
        return failsFrom != null
                && oldEnoughFor(slice.oldest(), shape).equals(oldEnoughFor(slice.youngest(), shape))
                && (failsFrom == 0 || slice.blocks().get().stream().allMatch(block -> estimate(block) >= failsFrom));
    }

    /** The best preemption for the task that backfill and owners allow. */
    public @Nullable Attempt find(Task task, Shape shape) {
        if (!mayHelp(task, task, shape)) {
            return null;
        }
        if (failuresAsOfChanges != farm.changes()) {
            failures.clear();
            failuresAsOfChanges = farm.changes();
        }
        if (narrowedAsOfChanges.getOrDefault(shape, -1) != shape.label().changes()) {
            narrowedAsOfChanges.put(shape, shape.label().changes());
            byShape.put(shape, possibleVictims(shape).leftFor(shape));
        }
        Kind kind = kindOf(task, shape);
        Double failsFrom = failures.get(kind);
        if (failsFrom != null && estimate(task) >= failsFrom) {
            return null;
        }
        if (willFitAfterCleanUp(task, shape)) {
            failures.put(kind, 0.0);
            return null;
        }
        return search(task, shape, kind);
    }

    private @Nullable Attempt search(Task task, Shape shape, Kind kind) {
        PossibleVictims candidates = possibleVictims(shape);
        Victims best = null;
        boolean held = false;
        boolean mayDeadlock = false;
        boolean forResources = !shape.fitOfTotals().fits();
        List<PossibleVictims.Site> sites = forResources ? sitesForResources(task, shape) : candidates.sites();
        for (PossibleVictims.Site site : sites) {
            int bestPriority = best == null ? farm.priorities().unaged(task) : best.bestPriority();
            if (!forResources && !candidates.mayYieldTo(task, site, bestPriority) || !shape.includes(site.agent())) {
                continue;
            }
            if (!farm.deadlocks().allows(task, site.agent())) {
                mayDeadlock = true;
                continue;
            }
            Victims victims = new VictimSearch(farm, task, shape, site.agent()).best(best);
            if (victims != null) {
                boolean allowed = allows(victims.attempt());
                held |= !allowed;
                best = allowed ? victims : best;
            }
        }
        if (best != null) {
            return best.attempt();
        }
        anyHeld |= held;
        // That rests on its block, of which its kind says nothing.
        if (!mayDeadlock) {
            failures.put(kind, held ? estimate(task) : 0);
        }
        return null;
    }

    /** Any of its agents may do, since resources are freed wherever they are held; none, if not enough can be. */
    private List<PossibleVictims.Site> sitesForResources(Task task, Shape shape) {
        List<Occupant> yielding = new ArrayList<>();
        for (Occupant holder : farm.quotas().holders()) {
            AgentState agent = farm.agent(holder.run().agent());
            if (agent == null) {
                continue;
            }
            Set<Occupant> elsewhere = agent.host().isSlot() ? Set.of(holder) : Set.of();
            if (new PreemptionRule(farm, task, shape.label(), agent.host(), elsewhere).allowsAlone(holder)) {
                yielding.add(holder);
            }
        }
        return shape.fitOfTotals().mayFitWithout(yielding.size(), yielding)
                ? shape.agents().stream()
                        .map(agent -> new PossibleVictims.Site(agent, List.of()))
                        .toList()
                : List.of();
    }

    /** Whether earlier victims leave room enough for this task too. */
    private boolean willFitAfterCleanUp(Task task, Shape shape) {
        if (!shape.fitOfTotals().fits()) {
            return false;
        }
        boolean lacksResources = shape.lacksResources();
        for (AgentState agent : shape.agents()) {
            if ((lacksResources || agent.draining())
                    && shape.includes(agent)
                    && Fit.on(agent, task, shape).fits()) {
                return true;
            }
        }
        return false;
    }

    private boolean allows(Attempt attempt) {
        return backfill.judge(attempt) != Clearance.HELD
                && (farm.nesting().isAwaited(attempt.task())
                        || !placer.isNeededByOwner(attempt.agent(), attempt.task()));
    }

    private PossibleVictims holders() {
        if (holders == null) {
            holders = PossibleVictims.holdingResources(farm);
        }
        return holders;
    }

    private double estimate(Work task) {
        return farm.memory().jobs().estimateOrEndless(task);
    }

    private PossibleVictims onLabel(Shape shape) {
        return byLabel.computeIfAbsent(shape.label(), label -> PossibleVictims.on(label.agents(), any -> true, farm));
    }

    private PossibleVictims possibleVictims(Shape shape) {
        return byShape.computeIfAbsent(shape, absent -> {
            narrowedAsOfChanges.put(shape, shape.label().changes());
            return onLabel(shape).leftFor(shape);
        });
    }

    /** Equal for two takers only if the same victims have run long enough for both. */
    private List<Integer> oldEnoughFor(Task task, Shape shape) {
        double time = entitledFrom(task);
        return List.of(
                possibleVictims(shape).startedBefore(time),
                shape.wanted().isEmpty() ? 0 : holders().startedBefore(time));
    }

    private Kind kindOf(Task task, Shape shape) {
        boolean buildMatters = farm.build(task).executors() > 0 || backfill.favoursBuildOf(task);
        return new Kind(
                shape,
                task.team().name(),
                task.account().name(),
                farm.priorities().unaged(task),
                task.spec().minAgents(),
                farm.priorities().aged(task),
                farm.priorities().level(task),
                oldEnoughFor(task, shape),
                buildMatters ? task.build().id() : null,
                farm.nesting().isAwaited(task));
    }

    /** Takers for which the same victims qualify, and which the same holds stop unless their estimates differ. */
    private record Kind(
            Shape shape,
            String team,
            String account,
            int priority,
            int minAgents,
            int agedPriority,
            int level,
            List<Integer> victimsOldEnough,
            @Nullable String build,
            boolean awaited) {}
}
