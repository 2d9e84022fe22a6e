package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.order.Dismissal;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** FlexPrio with foresight: each blocked task reserves one agent and its resources from some time, and its other agents stay open. */
final class Reserve extends Reservations {
    private final Map<Shape, EarliestStarts> earliestStarts = new IdentityHashMap<>();
    private final Map<Shape, List<KnownHold>> knownHolds = new IdentityHashMap<>();

    private final Set<String> reservedBuilds = new HashSet<>();

    private boolean exclusiveTaskReserved;

    Reserve(Farm farm) {
        super(farm);
    }

    @Override
    public void blocked(Task task, Shape shape) {
        Collection<AgentState> preferred = preferredAgents(task);
        EarliestStarts free = earliestStarts(shape);
        if (reserve(task, shape, () -> free.soonest(task, shape, preferred))) {
            // A task that is held for a resource may now be held for this reservation too.
            knownHolds.keySet().removeIf(held -> !held.wanted().isEmpty());
            reservedBuilds.add(task.build().id());
            farm.activeBuilds().add(task);
            exclusiveTaskReserved |= task.spec().exclusive();
        }
    }

    @Override
    public boolean ignores(Task task, Shape shape) {
        return (earliestStarts(shape).isEmpty() && !leads(shape) || isBehind(shape)) && !ledger.needsQueueLength(task);
    }

    @Override
    public List<Overtake> carryOut(Attempt attempt) {
        List<Overtake> overtakes = super.carryOut(attempt);
        if (overtakes.stream().anyMatch(Overtake::counted)) {
            // The reserved time may have moved, and with it what is free.
            knownHolds.clear();
        }
        return overtakes;
    }

    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        Task holder = holdBack(new Attempt(task, agents.get(0)));
        agents.subList(1, agents.size()).forEach(agent -> holdBack(new Attempt(task, agent)));
        if (agents.size() == shape.fitting(task).size() && isTypical(task, shape)) {
            KnownHold hold = new KnownHold(profile.expected(task), holder);
            List<KnownHold> known = knownHolds.computeIfAbsent(shape, absent -> new ArrayList<>());
            known.removeIf(other -> other.from().isAtLeast(hold.from()));
            known.add(hold);
        }
        return holder;
    }

    /** A task is held wherever a task of its shape that looked no longer was. */
    @Override
    public @Nullable Task knownHolder(Dismissal.Slice slice, Shape shape) {
        Task task = slice.example();
        List<KnownHold> known = knownHolds.get(shape);
        if (known == null || tellsBuildsApart(task) && !slice.areAlike(farm) || !isTypical(task, shape)) {
            return null;
        }
        KnownHold hold = null;
        for (Work block : slice.blocks().get()) {
            hold = covering(known, profile.expected(block));
            if (hold == null) {
                break;
            }
        }
        return hold == null ? null : hold.holder();
    }

    @Override
    public boolean favoursBuildOf(Task task) {
        return tellsBuildsApart(task) && reservedBuilds.contains(task.build().id());
    }

    private static @Nullable KnownHold covering(List<KnownHold> known, AvailabilityProfile.Expected expected) {
        for (KnownHold hold : known) {
            if (expected.isAtLeast(hold.from())) {
                return hold;
            }
        }
        return null;
    }

    /** Whether only its shape and its duration decide where it is held. */
    private boolean isTypical(Task task, Shape shape) {
        return Attempt.isTypical(task, shape, farm) && !favoursBuildOf(task);
    }

    private boolean tellsBuildsApart(Task task) {
        return exclusiveTaskReserved || farm.fitsByBuild(task);
    }

    /** The agent reserved before, so that what has drained is not given up for a tie, and those that its build has to itself. */
    private Collection<AgentState> preferredAgents(Task task) {
        String reserved = farm.memory().backfill().of(task).reservedAgent();
        AgentState before = reserved == null ? null : farm.agent(reserved);
        List<AgentState> preferred = new ArrayList<>(1);
        if (before != null) {
            preferred.add(before);
        }
        if (farm.fitsByBuild(task)) {
            preferred.addAll(new LinkedHashSet<>(farm.build(task).agents()));
        }
        return preferred;
    }

    private EarliestStarts earliestStarts(Shape shape) {
        return earliestStarts.computeIfAbsent(
                shape.unsized(), unsized -> new EarliestStarts(unsized, farm.now(), profile, this::canBeReserved));
    }

    private record KnownHold(AvailabilityProfile.Expected from, Task holder) {}
}
