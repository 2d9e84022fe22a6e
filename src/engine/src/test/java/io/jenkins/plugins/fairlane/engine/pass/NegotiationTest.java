package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NegotiationTest {
    private final Bench bench = new Bench();
    private final Refusals refusals = new Refusals();
    private final Set<String> refused = new HashSet<>();
    private final List<String> asked = new ArrayList<>();
    private final Task first = bench.task("first", "", Map.of());
    private final Task second = bench.task("second", "", Map.of());

    @Test
    void shouldAskOnlyAboutThePlannedPairsWhileNobodyObjects() {
        assertThat(starts(0, List.of(), first, second, bench.task("third", "", Map.of())))
                .containsExactly("first on a", "second on b");
        assertThat(asked).containsExactly("first on a", "second on b");
    }

    @Test
    void shouldMoveARefusedTaskAndReachAWelcomeOneBehindAnyNumberOfUnwelcomeOnes() {
        refused.add("first on a");
        assertThat(starts(0, List.of(), first, second)).containsExactly("first on b", "second on a");

        Task[] queue = IntStream.range(0, 100)
                .mapToObj(i -> bench.task("job" + i, "", Map.of()))
                .toArray(Task[]::new);
        IntStream.range(0, 99).forEach(i -> refused.addAll(List.of("job" + i + " on a", "job" + i + " on b")));

        assertThat(starts(0, List.of(), queue)).containsExactly("job99 on a");
    }

    @Test
    void shouldAskAgainInEveryPassOnAnIdleAgentAndEveryHalfMinuteOnABusyOne() {
        List<Running> onB = List.of(new Running(second, "b", 0));
        refused.addAll(List.of("first on a", "first on b"));
        assertThat(starts(0, onB, first)).isEmpty();

        asked.clear();
        starts(29, onB, first);
        assertThat(asked).containsExactly("first on a");

        asked.clear();
        starts(30, onB, first);
        assertThat(asked).containsExactlyInAnyOrder("first on a", "first on b");

        refused.remove("first on a");
        assertThat(starts(31, onB, first)).containsExactly("first on a");
    }

    @Test
    void shouldPreemptNothingForATaskThatIsRefusedThere() {
        Map<String, ?> soft = Map.of("priority", 5, "preemptible", true);
        List<Running> full = List.of(
                new Running(bench.task("older", "", soft), "a", 0), new Running(bench.task("newer", "", soft), "b", 5));
        refused.add("first on b");

        assertThat(negotiate(10, full, first).plan().preemptions())
                .extracting(preemption -> preemption.taker().host().name())
                .containsExactly("a");
    }

    @Test
    void shouldGiveOthersATurnWhereAStartKeepsBeingMissedForNoKnownReason() {
        List<Running> onB = List.of(new Running(bench.task("busy", "", Map.of()), "b", 0));
        List<Start> missed = negotiate(0, onB, first, second).plan().starts();

        refusals.settle(List.of(), missed, 0);
        refusals.settle(List.of(), missed, 9);
        assertThat(starts(9, onB, first, second)).containsExactly("first on a");

        refusals.settle(List.of(), missed, 10);
        assertThat(starts(39, onB, first, second)).containsExactly("second on a");
        assertThat(starts(40, onB, first, second)).containsExactly("first on a");
    }

    private List<String> starts(double now, List<Running> running, Task... waiting) {
        Negotiation.Result result = negotiate(now, running, waiting);
        assertThat(result.agreed()).isTrue();
        return result.plan().starts().stream()
                .map(start -> start.task().job() + " on " + start.host().name())
                .toList();
    }

    private Negotiation.Result negotiate(double now, List<Running> running, Task... waiting) {
        return Negotiation.of(
                bench.snapshot(now, Phase.NORMAL, running, waiting),
                new Memory(),
                refusals,
                (task, agent) -> {
                    asked.add(task.job() + " on " + agent);
                    return !refused.contains(task.job() + " on " + agent);
                },
                Pass::plan);
    }
}
