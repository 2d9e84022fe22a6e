package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scenario cannot express: the controller's phases, clean-ups that hang, and a clock that jumps. */
class PassTest {
    private static final Map<String, ?> PREEMPTIBLE = Map.of("priority", 5, "preemptible", true);

    private final Bench bench = new Bench();
    private final Memory memory = new Memory();
    private final Running older = new Running(bench.task("older", "", PREEMPTIBLE), "a", 0);
    private final Running newer = new Running(bench.task("newer", "", PREEMPTIBLE), "b", 5);
    private final Task taker = bench.task("taker", "", Map.of());

    @ParameterizedTest
    @EnumSource(names = {"RESUMING", "QUIETING_DOWN"})
    void shouldStopNothingWhileTheControllerStartsOrStops(Phase phase) {
        assertThat(Pass.plan(bench.snapshot(10, phase, List.of(older, newer), taker), memory)
                        .preemptions())
                .isEmpty();
    }

    @Test
    void shouldPreferAVictimThatDoesNotUseItsExecutor() {
        Running idle = new Running(older.task(), "a", 0, true, true);

        assertThat(victimsAt(10, idle, newer)).containsExactly(idle);
    }

    @Test
    void shouldSpareATaskThatCouldNotRunAgainCleanly() {
        assertThat(victimsAt(10, older, new Running(newer.task(), "b", 5, false, false)))
                .containsExactly(older);
    }

    @ParameterizedTest
    @ValueSource(doubles = {10_600, 100})
    void shouldTurnToAnotherVictimWhenACleanUpHangsOrTheClockIsSetBack(double later) {
        assertThat(victimsAt(10_000, older, newer)).containsExactly(newer);
        assertThat(victimsAt(10_599, older, newer)).isEmpty();
        assertThat(victimsAt(later, older, newer)).containsExactly(older);
    }

    private List<Running> victimsAt(double now, Running... running) {
        Plan plan = Pass.plan(bench.snapshot(now, Phase.NORMAL, List.of(running), taker), memory);
        plan.preemptions().forEach(preemption -> memory.preempted(preemption, now));
        memory.adopt(plan);
        return plan.preemptions().stream()
                .flatMap(preemption -> preemption.victims().stream())
                .toList();
    }
}
