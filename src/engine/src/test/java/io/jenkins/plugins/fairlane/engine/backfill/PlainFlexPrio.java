package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps every blocked task in one list, and goes through it for each attempt. */
public final class PlainFlexPrio implements Backfill {
    private final Farm farm;
    private final OvertakeLedger ledger;
    private final Map<Task, List<AgentState>> wanted = new LinkedHashMap<>();
    private final Map<Task, Amounts> resources = new HashMap<>();
    private final Map<Task, Integer> overtakesLeft = new HashMap<>();

    /** The tasks whose bound is used up, in the order in which that happened. */
    private final Set<Task> spent = new LinkedHashSet<>();

    public PlainFlexPrio(Farm farm) {
        this.farm = farm;
        boolean strict = farm.policy().backfill() == BackfillMethod.NONE;
        this.ledger = new OvertakeLedger(
                farm, strict ? UpperBound.ZERO : farm.policy().upperBound());
    }

    @Override
    public void blocked(Task task, Shape shape) {
        wanted.put(task, shape.lacksResources() ? List.of() : shape.agents());
        resources.put(task, shape.wanted());
        count(task, ledger.open(task));
    }

    @Override
    public boolean ignores(Task task, Shape shape) {
        return false;
    }

    @Override
    public Clearance judge(Attempt attempt) {
        if (!passed(attempt, spent).isEmpty()) {
            return Clearance.HELD;
        }
        return passed(attempt, wanted.keySet()).isEmpty() ? Clearance.CLEAR : Clearance.COUNTED_OVERTAKE;
    }

    @Override
    public List<Overtake> carryOut(Attempt attempt) {
        List<Task> passed = passed(attempt, wanted.keySet());
        passed.forEach(task -> count(task, -1));
        return passed.stream().map(task -> new Overtake(task, true, null)).toList();
    }

    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        List<Task> holders = agents.stream()
                .map(agent -> passed(new Attempt(task, agent), spent).get(0))
                .toList();
        holders.forEach(ledger::heldBackFor);
        return holders.get(holders.size() - 1);
    }

    @Override
    public BackfillResult result() {
        return ledger.result(List.of());
    }

    private void count(Task task, int change) {
        if (overtakesLeft.merge(task, change, Integer::sum) <= 0) {
            spent.add(task);
        }
    }

    private List<Task> passed(Attempt attempt, Set<Task> among) {
        return among.stream()
                .filter(task -> !attempt.agent().host().oneShot()
                                && wanted.get(task).contains(attempt.agent())
                                && attempt.answersTo(task, farm)
                        || attempt.depletes(task, resources.get(task), farm))
                .toList();
    }
}
