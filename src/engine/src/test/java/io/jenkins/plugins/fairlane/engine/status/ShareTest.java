package io.jenkins.plugins.fairlane.engine.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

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

    @Test
    void shouldDivideAFoldersEntitlementAmongTheFoldersInIt() {
        Bench bench = new Bench();
        List<Running> running = List.of(
                new Running(bench.task("acme/data/PR-1", "", Map.of("load", 6)), "a", 0),
                new Running(bench.task("acme/data/PR-2", "", Map.of("load", 6)), "b", 0));
        Snapshot snapshot = bench.snapshot(
                0,
                Phase.NORMAL,
                running,
                bench.task("acme/web/main", "", Map.of("load", 9)),
                bench.task("acme/backup", "", Map.of("load", 1)),
                bench.task("solo/x", "", Map.of("load", 9)));

        List<Share> shares = Share.of(snapshot, Pass.plan(snapshot, new Memory()), List.of());

        assertThat(shares)
                .extracting(Share::name, Share::load, Share::waiting, Share::entitledLoad)
                .containsExactly(tuple("acme", 12L, 2, 6.0), tuple("solo", 0L, 1, 6.0));
        assertThat(shares.get(0).children())
                .extracting(Share::name, Share::load, Share::entitledLoad)
                .containsExactly(tuple("acme/data", 12L, 2.5), tuple("acme/web", 0L, 2.5));
    }
}
