package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plans until the gatekeeper objects to nothing. Only the pairs that a plan relies on are asked about, and more only
 * once one of them has been refused.
 */
public final class Negotiation {
    private static final int ROUNDS_BEFORE_ASKING_ABOUT_ALL = 3;
    /** Each round rules out more pairs, and after a few all have been asked about; this is only a backstop. */
    private static final int MOST_ROUNDS = 8;

    private final Refusals refusals;
    private final Gatekeeper gatekeeper;
    private Snapshot snapshot;

    private Negotiation(Snapshot snapshot, Refusals refusals, Gatekeeper gatekeeper) {
        this.snapshot = snapshot;
        this.refusals = refusals;
        this.gatekeeper = gatekeeper;
    }

    /** @param refusals is brought up to date */
    public static Result of(
            Snapshot snapshot, Memory memory, Refusals refusals, Gatekeeper gatekeeper, Planner planner) {
        return new Negotiation(snapshot, refusals, gatekeeper).run(memory, planner);
    }

    private Result run(Memory memory, Planner planner) {
        refusals.review(snapshot, this::hasIdleExecutor, gatekeeper);
        Rivalry rivalry = new Rivalry(snapshot, memory, gatekeeper);
        for (int round = 0; ; round++) {
            snapshot = snapshot.withRefusals(rivalry.addTo(refusals));
            Plan plan = Rollout.plan(snapshot, memory, gatekeeper, planner);
            Collection<Task> refused = refusedIn(plan);
            boolean agreed = refused.isEmpty() && rivalry.allows(plan);
            if (agreed || round == MOST_ROUNDS) {
                return new Result(snapshot, plan, agreed);
            }
            refused.forEach(task -> ask(task, agent -> true));
            if (round == ROUNDS_BEFORE_ASKING_ABOUT_ALL) {
                snapshot.waiting().forEach(task -> ask(task, this::hasIdleExecutor));
            }
        }
    }

    private Collection<Task> refusedIn(Plan plan) {
        Map<String, Task> refused = new LinkedHashMap<>();
        // Nobody can be asked about an agent that a cloud has yet to bring.
        Stream<Start> takers = plan.preemptions().stream()
                .map(Preemption::taker)
                .filter(taker -> !taker.host().isCloud() && !taker.host().isSlot());
        Stream.concat(plan.starts().stream(), takers)
                .filter(start -> !gatekeeper.accepts(start.task(), start.host().name()))
                .forEach(start -> refused.put(start.task().id(), start.task()));
        Set<String> holders = new HashSet<>();
        for (Verdict verdict : plan.verdicts()) {
            Task blocked = verdict.reason().heldFor();
            // A task that keeps an executor idle has to be welcome wherever there is one.
            if (blocked != null && holders.add(blocked.id()) && ask(blocked, this::hasIdleExecutor)) {
                refused.put(blocked.id(), blocked);
            }
        }
        return refused.values();
    }

    /** Asks some of a task's agents about it, and says whether any newly refuses. */
    private boolean ask(Task task, Predicate<String> which) {
        Set<String> known = snapshot.refusing(task);
        boolean news = false;
        for (Host host : snapshot.agentsOf(task).hosts()) {
            String agent = host.name();
            if (host.enforced()
                    && which.test(agent)
                    && snapshot.isOnline(agent)
                    && !known.contains(agent)
                    && !gatekeeper.accepts(task, agent)) {
                refusals.add(task, agent, snapshot.now());
                news = true;
            }
        }
        return news;
    }

    private boolean hasIdleExecutor(String agent) {
        Host host = snapshot.fleet().host(agent);
        return host != null
                && !host.isCloud()
                && host.executors() > snapshot.running().executorsOn(agent);
    }

    /**
     * @param snapshot with the refusals that the plan takes account of
     * @param agreed false if the gatekeeper still objected when the rounds ran out
     */
    public record Result(Snapshot snapshot, Plan plan, boolean agreed) {}
}
