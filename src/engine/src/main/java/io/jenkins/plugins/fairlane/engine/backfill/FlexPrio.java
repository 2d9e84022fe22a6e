package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.order.Dismissal;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Later tasks start until a blocked one has been overtaken as often as its bound allows. A bound of 0 is "none". */
final class FlexPrio implements Backfill {
    private final Farm farm;
    private final OvertakeLedger ledger;
    private final Map<Shape, Group> groups = new IdentityHashMap<>();
    private final Map<AgentState, Wanted> wanted = new IdentityHashMap<>();
    private final Map<Amounts, Group> byResources = new LinkedHashMap<>();
    private final Map<Shape, KnownHold> knownHolds = new IdentityHashMap<>();
    private final boolean hasExceptions;
    private int position;

    FlexPrio(Farm farm, UpperBound bound) {
        this.farm = farm;
        this.ledger = new OvertakeLedger(farm, bound);
        this.hasExceptions = farm.policy().preemptsAnywhere() || farm.policy().hasOwners();
    }

    @Override
    public void blocked(Task task, Shape shape) {
        List<Group> joined = new ArrayList<>(1);
        // One that lacks a resource could use no agent that drained for it.
        if (!shape.lacksResources()) {
            joined.add(groups.computeIfAbsent(shape, this::newGroup));
        }
        if (!shape.wanted().isEmpty()) {
            joined.add(byResources.computeIfAbsent(shape.wanted(), absent -> new Group()));
        }
        Blocked blocked = new Blocked(task, joined, position++, ledger.open(task));
        joined.forEach(group -> group.tasks.add(blocked));
        if (blocked.overtakesLeft <= 0) {
            blocked.spend(position++);
        }
    }

    /** Behind a task of its shape that nobody may pass, another changes nothing. */
    @Override
    public boolean ignores(Task task, Shape shape) {
        Group group = groups.get(shape);
        return (shape.lacksResources() || group != null && group.agents.isEmpty() || isImpassable(group))
                && (shape.wanted().isEmpty() || isImpassable(byResources.get(shape.wanted())))
                && !ledger.needsQueueLength(task);
    }

    @Override
    public Clearance judge(Attempt attempt) {
        if (isUncontested(attempt)) {
            return Clearance.CLEAR;
        }
        if (holder(attempt) != null) {
            return Clearance.HELD;
        }
        return passed(attempt).findAny().isPresent() ? Clearance.COUNTED_OVERTAKE : Clearance.CLEAR;
    }

    @Override
    public List<Overtake> carryOut(Attempt attempt) {
        if (isUncontested(attempt)) {
            return List.of();
        }
        List<Blocked> passed = passed(attempt)
                .distinct()
                .sorted(Comparator.comparingInt(blocked -> blocked.position))
                .toList();
        for (Blocked blocked : passed) {
            if (--blocked.overtakesLeft == 0) {
                blocked.spend(position++);
            }
        }
        return passed.stream()
                .map(blocked -> new Overtake(blocked.task, true, null))
                .toList();
    }

    /** Only the first holder on each agent moves forward in the order, or strict order would not stay strict. */
    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        Task holder = null;
        for (AgentState agent : agents) {
            holder = Objects.requireNonNull(holder(new Attempt(task, agent)));
            ledger.heldBackFor(holder);
        }
        KnownHold hold = new KnownHold(Objects.requireNonNull(holder), farm.changes());
        if (agents.size() == shape.fitting(task).size() && Attempt.isTypical(task, shape, farm)) {
            knownHolds.put(shape, hold);
        }
        return hold.holder();
    }

    /** Until something starts, a task is held for whom one of its shape was: any other's bound is used up later. */
    @Override
    public @Nullable Task knownHolder(Dismissal.Slice slice, Shape shape) {
        Task task = slice.example();
        KnownHold hold = knownHolds.get(shape);
        boolean known = hold != null
                && hold.asOfChanges() == farm.changes()
                && (!farm.fitsByBuild(task) || slice.areAlike(farm))
                && Attempt.isTypical(task, shape, farm);
        return known ? hold.holder() : null;
    }

    @Override
    public BackfillResult result() {
        return ledger.result(List.of());
    }

    private boolean isImpassable(@Nullable Group group) {
        return group != null && !hasExceptions && !group.spent.isEmpty();
    }

    private boolean isUncontested(Attempt attempt) {
        return !wanted.containsKey(attempt.agent())
                && attempt.task().resources().isEmpty();
    }

    /** Of the tasks that may not be passed here, the one whose bound was used up first. */
    private @Nullable Task holder(Attempt attempt) {
        Blocked first = null;
        for (Group group : wanted.getOrDefault(attempt.agent(), Wanted.BY_NOBODY).spentGroups) {
            if (first != null && first.spentAt < group.spent.get(0).spentAt) {
                break;
            }
            first = group.firstSpent(first, blocked -> attempt.answersTo(blocked, farm));
        }
        for (Amounts resources : contested(attempt)) {
            first = byResources.get(resources).firstSpent(first, blocked -> attempt.depletes(blocked, resources, farm));
        }
        return first == null ? null : first.task;
    }

    private Stream<Blocked> passed(Attempt attempt) {
        return Stream.concat(
                wanted.getOrDefault(attempt.agent(), Wanted.BY_NOBODY).groups.stream()
                        .flatMap(group -> group.tasks.stream())
                        .filter(blocked -> attempt.answersTo(blocked.task, farm)),
                contested(attempt).stream()
                        .flatMap(resources -> byResources.get(resources).tasks.stream()
                                .filter(blocked -> attempt.depletes(blocked.task, resources, farm))));
    }

    private List<Amounts> contested(Attempt attempt) {
        return attempt.task().resources().isEmpty()
                ? List.of()
                : byResources.keySet().stream()
                        .filter(resources -> farm.quotas().contested(attempt.task(), resources) != null)
                        .toList();
    }

    private Group newGroup(Shape shape) {
        Group group = new Group();
        for (AgentState agent : shape.agents()) {
            boolean overtakable = agent.idleExecutors() > 0 || hasExceptions;
            if (overtakable && !agent.host().oneShot()) {
                Wanted entry = wanted.computeIfAbsent(agent, absent -> new Wanted());
                entry.groups.add(group);
                group.agents.add(entry);
            }
        }
        return group;
    }

    private record KnownHold(Task holder, int asOfChanges) {}

    /** The blocked tasks that want one agent. */
    private static final class Wanted {
        private static final Wanted BY_NOBODY = new Wanted();

        private final List<Group> groups = new ArrayList<>();
        private final List<Group> spentGroups = new ArrayList<>();
    }

    /** The blocked tasks of one shape, or that want the same resources; the spent ones have used up their bound. */
    private static final class Group {
        private final List<Wanted> agents = new ArrayList<>();
        private final List<Blocked> tasks = new ArrayList<>();
        private final List<Blocked> spent = new ArrayList<>();

        /** The first spent one that has a say, unless the one given was spent before it. */
        @Nullable
        Blocked firstSpent(@Nullable Blocked soFar, Predicate<Task> hasSay) {
            for (Blocked blocked : spent) {
                if (soFar != null && soFar.spentAt < blocked.spentAt) {
                    break;
                }
                if (hasSay.test(blocked.task)) {
                    return blocked;
                }
            }
            return soFar;
        }
    }

    private static final class Blocked {
        private final Task task;
        private final List<Group> groups;
        private final int position;
        private int overtakesLeft;
        private int spentAt;

        Blocked(Task task, List<Group> groups, int position, int overtakesLeft) {
            this.task = task;
            this.groups = groups;
            this.position = position;
            this.overtakesLeft = overtakesLeft;
        }

        void spend(int when) {
            spentAt = when;
            for (Group group : groups) {
                if (group.spent.isEmpty()) {
                    group.agents.forEach(agent -> agent.spentGroups.add(group));
                }
                group.spent.add(this);
            }
        }
    }
}
