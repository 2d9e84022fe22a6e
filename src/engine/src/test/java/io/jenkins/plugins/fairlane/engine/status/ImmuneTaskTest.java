package io.jenkins.plugins.fairlane.engine.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImmuneTaskTest {
    private final Bench bench = new Bench();

    @Test
    void shouldListOnlyTasksThatHaveOptedInAndCannotGiveWay() {
        Task optedIn = bench.task("opted-in", "", Map.of("preemptible", true));
        Running other = new Running(bench.task("other", "", Map.of()), "b", 0, false, false);
        Running stuck = new Running(optedIn, "a", 0, false, false);

        assertThat(immune(stuck, other)).containsExactly(new ImmuneTask(stuck, "opted-in is stuck"));
        assertThat(immune(new Running(optedIn, "a", 0, true, false), other)).isEmpty();
    }

    private List<ImmuneTask> immune(Running... running) {
        return ImmuneTask.in(
                bench.snapshot(1, Phase.NORMAL, List.of(running)), new Memory(), task -> task.job() + " is stuck");
    }
}
