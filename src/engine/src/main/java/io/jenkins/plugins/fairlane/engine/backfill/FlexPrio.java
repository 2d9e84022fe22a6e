package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Later tasks start until a blocked one has been overtaken as often as its bound allows. A bound of 0 is "none". */
final class FlexPrio implements Backfill {
    private final Farm farm;
    private final OvertakeLedger ledger;
    private final Map<Shape, Group> groups = new IdentityHashMap<>();
    private final Map<AgentState, Wanted> wanted = new IdentityHashMap<>();
    private final boolean hasExceptions;
    private int position;

    FlexPrio(Farm farm) {
        this.farm = farm;
        this.ledger = new OvertakeLedger(farm);
        this.hasExceptions = farm.policy().preemptsAnywhere() || farm.policy().hasOwners();
    }

    @Override
    public void blocked(Task task, Shape shape) {
        Blocked blocked =
                new Blocked(task, groups.computeIfAbsent(shape, this::newGroup), position++, ledger.open(task));
        blocked.group.tasks.add(blocked);
        if (blocked.overtakesLeft <= 0) {
            blocked.spend(position++);
        }
    }

    /** Behind a task of its shape that nobody may pass, another changes nothing. */
    @Override
    public boolean ignores(Task task, Shape shape) {
        Group group = groups.get(shape);
        return group != null
                && (group.agents.isEmpty() || !hasExceptions && !group.spent.isEmpty())
                && !ledger.needsQueueLength(task);
    }

    @Override
    public Verdict judge(Attempt attempt) {
        Wanted agent = wanted.get(attempt.agent());
        if (agent == null) {
            return Verdict.CLEAR;
        }
        if (holder(attempt, agent) != null) {
            return Verdict.HELD;
        }
        return passed(attempt, agent).findAny().isPresent() ? Verdict.COUNTED_OVERTAKE : Verdict.CLEAR;
    }

    @Override
    public Overtake carryOut(Attempt attempt) {
        Wanted agent = wanted.get(attempt.agent());
        List<Blocked> passed = agent == null
                ? List.of()
                : passed(attempt, agent)
                        .sorted(Comparator.comparingInt(blocked -> blocked.position))
                        .toList();
        for (Blocked blocked : passed) {
            if (--blocked.overtakesLeft == 0) {
                blocked.spend(position++);
            }
        }
        return passed.isEmpty()
                ? Overtake.NONE
                : new Overtake(passed.stream().map(blocked -> blocked.task).toList(), true, null);
    }

    /** Only the first holder on each agent moves forward in the order, or strict order would not stay strict. */
    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        Task holder = null;
        for (AgentState agent : agents) {
            holder = Objects.requireNonNull(holder(new Attempt(task, agent), wanted.get(agent)));
            ledger.heldBackFor(holder);
        }
        return Objects.requireNonNull(holder);
    }

    @Override
    public BackfillResult result() {
        return ledger.result(List.of());
    }

    /** Of the tasks that may not be passed here, the one whose bound was used up first. */
    private @Nullable Task holder(Attempt attempt, Wanted agent) {
        Blocked first = null;
        for (Group group : agent.spentGroups) {
            if (first != null && first.spentAt < group.spent.get(0).spentAt) {
                break;
            }
            for (Blocked blocked : group.spent) {
                if (first != null && first.spentAt < blocked.spentAt) {
                    break;
                }
                first = attempt.answersTo(blocked.task, farm) ? blocked : first;
            }
        }
        return first == null ? null : first.task;
    }

    private Stream<Blocked> passed(Attempt attempt, Wanted agent) {
        return agent.groups.stream()
                .flatMap(group -> group.tasks.stream())
                .filter(blocked -> attempt.answersTo(blocked.task, farm));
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

    /** The blocked tasks that want one agent. */
    private static final class Wanted {
        private final List<Group> groups = new ArrayList<>();
        private final List<Group> spentGroups = new ArrayList<>();
    }

    /** The blocked tasks of one shape; the spent ones have used up their bound. */
    private static final class Group {
        private final List<Wanted> agents = new ArrayList<>();
        private final List<Blocked> tasks = new ArrayList<>();
        private final List<Blocked> spent = new ArrayList<>();
    }

    private static final class Blocked {
        private final Task task;
        private final Group group;
        private final int position;
        private int overtakesLeft;
        private int spentAt;

        Blocked(Task task, Group group, int position, int overtakesLeft) {
            this.task = task;
            this.group = group;
            this.position = position;
            this.overtakesLeft = overtakesLeft;
        }

        void spend(int when) {
            spentAt = when;
            if (group.spent.isEmpty()) {
                group.agents.forEach(agent -> agent.spentGroups.add(group));
            }
            group.spent.add(this);
        }
    }
}
