package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RivalryTest {
    private static final Map<String, ?> SOFT = Map.of("priority", 5, "preemptible", true);

    private final Bench bench = new Bench();
    private final Memory memory = new Memory();
    private final Running onA = new Running(bench.task("older", "", SOFT), "a", 0);
    private final Running onB = new Running(bench.task("newer", "", SOFT), "b", 5);
    private final Task[] rivals = IntStream.range(0, 20)
            .mapToObj(i -> bench.task("rival" + i, "", Map.of()))
            .toArray(Task[]::new);

    @Test
    void shouldPreemptForOneOfManyRivalsAndForEveryOtherTask() {
        assertThat(takers(plan(List.of(onA, onB), rivals))).containsExactly("rival0");
        assertThat(takers(plan(List.of(onA, onB), rivals[0], rivals[1], bench.task("other", "", Map.of()))))
                .containsExactly("rival0", "other");
    }

    @Test
    void shouldPreemptForNoTaskWhoseRivalIsStarting() {
        Plan plan = plan(List.of(onA), rivals);

        assertThat(plan.starts()).extracting(start -> start.task().job()).containsExactly("rival0");
        assertThat(plan.preemptions()).isEmpty();
    }

    @Test
    void shouldHoldRivalsUntilTheTakerHasStarted() {
        memory.preempted(plan(List.of(onA, onB), rivals).preemptions().get(0), 10);
        assertThat(plan(List.of(onA, onB), rivals).preemptions()).isEmpty();

        Start taker = plan(List.of(), rivals).starts().get(0);
        assertThat(plan(List.of(), rivals).starts()).containsExactly(taker);
        assertThat(taker.task()).isEqualTo(rivals[0]);

        memory.started(taker, 10);
        assertThat(plan(List.of(), rivals[1], rivals[2]).starts()).hasSize(2);
    }

    private static List<String> takers(Plan plan) {
        return plan.preemptions().stream()
                .map(preemption -> preemption.taker().task().job())
                .toList();
    }

    private Plan plan(List<Running> running, Task... waiting) {
        Negotiation.Result result = Negotiation.of(
                bench.snapshot(10, Phase.NORMAL, running, waiting),
                memory,
                new Refusals(),
                new SharedLimit(),
                Pass::plan);
        assertThat(result.agreed()).isTrue();
        return result.plan();
    }

    private static final class SharedLimit implements Gatekeeper {
        @Override
        public boolean accepts(Task task, String agent) {
            return true;
        }

        @Override
        public List<Task> rivalsOf(Task task, List<Task> waiting) {
            return waiting.stream()
                    .filter(other -> other != task && isLimited(task) && isLimited(other))
                    .toList();
        }

        private static boolean isLimited(Task task) {
            return task.job().startsWith("rival");
        }
    }
}
