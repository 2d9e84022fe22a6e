package io.jenkins.plugins.fairlane.engine.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShareTest {
    @Test
    void shouldGiveWhatOneTeamDoesNotAskForToTheOthers() {
        Bench bench = new Bench();
        List<Running> running = List.of(
                new Running(bench.task("big/x", "", Map.of("load", 5)), "a", 0),
                new Running(bench.task("big/y", "", Map.of("load", 5)), "b", 0));
        Snapshot snapshot = bench.snapshot(
                0,
                Phase.NORMAL,
                running,
                bench.task("modest/x", "", Map.of("load", 2)),
                bench.task("starved/x", "", Map.of("load", 9)));

        List<Share> shares = Share.of(snapshot, Pass.plan(snapshot, new Memory()), List.of());

        assertThat(shares).extracting(Share::load).containsExactly(10L, 0L, 0L);
        assertThat(shares).extracting(Share::entitledLoad).containsExactly(4.0, 2.0, 4.0);
    }
}
