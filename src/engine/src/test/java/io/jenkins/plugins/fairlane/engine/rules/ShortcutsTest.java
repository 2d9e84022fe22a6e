package io.jenkins.plugins.fairlane.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.PlainPass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The pass's shortcuts change no decision, reason or wake-up. For a longer search, set the system property {@code scenarios}. */
class ShortcutsTest {
    private static final int SCENARIOS = Integer.getInteger("scenarios", 80);

    private final Map<Integer, String> differences = new TreeMap<>();
    private final Set<String> seen = new HashSet<>();

    @Test
    void shouldPlanAsAPassWithoutShortcutsDoes() {
        for (int seed = 0; seed < SCENARIOS; seed++) {
            Planner planner = new SlowCleanUp(comparing(seed), seed % 2 * 25);
            new Replay(ReplayInput.of(RandomScenario.of(seed)), planner).run();
            new Replay(ReplayInput.of(RandomScenario.withLimits(seed)), new SlowCleanUp(comparing(seed), seed % 2 * 25))
                    .run();
            new Replay(ReplayInput.of(RandomScenario.withCloud(seed)), new SlowCleanUp(comparing(seed), seed % 2 * 25))
                    .run();
            new Replay(
                            ReplayInput.of(RandomScenario.ofOrganisation(seed, seed % 3 == 0)),
                            new SlowCleanUp(comparing(seed), seed % 2 * 25))
                    .run();
        }
        assertThat(differences).as("the first difference for each seed").isEmpty();
        assertThat(seen)
                .contains("NONE holds", "FLEXPRIO holds", "RESERVE holds", "FLEXPRIO overtakes", "RESERVE overtakes")
                .contains("NONE preempts", "FLEXPRIO preempts", "RESERVE preempts", "RESERVE orders")
                .contains("RESERVE explains", "RESERVE fails");
    }

    @Test
    void shouldPlanAsAPassWithoutShortcutsDoesWhereTasksBookCoresAndMemory() {
        for (int seed = 0; seed < SCENARIOS / 2; seed++) {
            new Replay(ReplayInput.of(RandomScenario.sized(seed)), new SlowCleanUp(comparing(seed), seed % 3 * 25))
                    .run();
        }
        assertThat(differences).as("the first difference for each seed").isEmpty();
        assertThat(seen)
                .contains("RESERVE holds", "RESERVE preempts", "RESERVE orders", "waits for memory", "waits for CPUs");
    }

    @Test
    void shouldWithdrawAPreemptionAsAPassWithoutShortcutsDoes() {
        int seed = 303;

        new Replay(ReplayInput.of(RandomScenario.ofOrganisation(seed, true)), new SlowCleanUp(comparing(seed), 25))
                .run();

        assertThat(differences).isEmpty();
        assertThat(seen).contains("RESERVE withdraws");
    }

    @Test
    void shouldNoteEveryTaskThatOneWhichLacksAResourceIsHeldFor() {
        int seed = 1676;
        new Replay(ReplayInput.of(RandomScenario.withLimits(seed)), new SlowCleanUp(comparing(seed), 0)).run();

        assertThat(differences).isEmpty();
    }

    @Test
    void shouldLendAnAgentOnceAStartHasBroughtItsOwnersParentToItsCap() {
        int seed = 988;

        new Replay(ReplayInput.of(RandomScenario.ofOrganisation(seed, false)), comparing(seed)).run();

        assertThat(differences).isEmpty();
    }

    private Planner comparing(int seed) {
        return (snapshot, memory) -> {
            Plan plan = Pass.plan(snapshot, memory);
            if (snapshot.waiting().isEmpty()) {
                return plan;
            }
            List<String> fast = decisions(plan);
            List<String> plain = decisions(PlainPass.plan(snapshot, memory));
            if (!fast.equals(plain)) {
                differences.putIfAbsent(
                        seed,
                        "at " + snapshot.now() + ": " + without(fast, plain) + ", but plainly " + without(plain, fast)
                                + "\n");
            }
            fast.forEach(decision -> seen.add(snapshot.policy().backfill() + " " + decision.split(" ")[0]));
            plan.waits().forEach(wait -> seen.add(wait.reason().wording().split(":")[0]));
            return plan;
        };
    }

    private static List<String> without(List<String> some, List<String> others) {
        return some.stream().filter(decision -> !others.contains(decision)).toList();
    }

    private static List<String> decisions(Plan plan) {
        List<String> decisions = new ArrayList<>();
        plan.starts().forEach(start -> decisions.add(describe(start)));
        plan.orders().forEach(order -> decisions.add("orders " + describe(order)));
        plan.preemptions()
                .forEach(one -> decisions.add("preempts "
                        + one.victims().stream().map(run -> run.task().id()).toList() + " " + describe(one.taker())));
        BackfillResult backfill = plan.backfill();
        backfill.reservations()
                .forEach(one -> decisions.add(
                        "reserves " + one.task().id() + one.agents() + one.resources() + " " + one.time()));
        new TreeSet<>(backfill.holders()).forEach(holder -> decisions.add("holds for " + holder));
        decisions.add("counts " + new TreeMap<>(backfill.queueLengths()));
        plan.waits().stream()
                .map(wait -> "explains " + wait.task().id() + " "
                        + wait.reason().obstacle() + " " + wait.reason().wording())
                .sorted()
                .forEach(decisions::add);
        plan.timedOut().stream()
                .map(wait -> "fails " + wait.task().id())
                .sorted()
                .forEach(decisions::add);
        new TreeSet<>(plan.withdrawn()).forEach(taker -> decisions.add("withdraws " + taker));
        decisions.add("wakes at " + plan.nextPassAt() + " " + plan.periodEndsAt());
        return decisions;
    }

    private static String describe(Start start) {

        String where = start.task().id() + " on " + start.host().name();
        return start.overtakes().isEmpty()
                ? "starts " + where
                : "overtakes "
                        + start.overtakes().stream()
                                .map(one -> one.passed().id() + " " + one.counted() + " "
                                        + (one.reservation() == null
                                                ? ""
                                                : one.reservation().time()))
                                .toList()
                        + " " + where;
    }
}
