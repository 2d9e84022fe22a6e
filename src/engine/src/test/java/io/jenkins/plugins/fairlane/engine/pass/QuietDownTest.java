package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QuietDownTest {
    private final Bench bench = new Bench();
    private final Running busy = new Running(bench.task("busy", "", Map.of()), "a", 0);
    private final Task urgent = bench.task("urgent", "", Map.of("priority", 1));
    private final Task configuration = bench.task("matrix", "", Map.of());

    @Test
    void shouldGiveTheExecutorToWhatJenkinsWillStart() {
        Plan plan = planIn(Phase.QUIETING_DOWN);

        assertThat(plan.starts()).extracting(Start::task).containsExactly(configuration);
        assertThat(plan.waits()).containsExactly(new Wait(urgent, QuietDown.SHUTTING_DOWN));
    }

    @Test
    void shouldLeaveNothingOutAtOtherTimes() {
        assertThat(planIn(Phase.NORMAL).starts()).extracting(Start::task).containsExactly(urgent);
    }

    private Plan planIn(Phase phase) {
        QuietDown quietDown =
                new QuietDown(bench.snapshot(10, phase, List.of(busy), urgent, configuration), urgent::equals);
        return quietDown.complete(Pass.plan(quietDown.startable(), new Memory()));
    }
}
