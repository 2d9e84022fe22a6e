package io.jenkins.plugins.fairlane.engine.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DeliveriesTest {
    private final Bench bench = new Bench();
    private final Deliveries deliveries = new Deliveries();
    private final Task waiting = bench.task("job", "", Map.of());

    @Test
    void shouldCountAnAgentAsBootingUntilItIsOnlineOrTenMinutesHavePassed() {
        deliveries.add("a", Set.of(""), 0);
        deliveries.add("never-seen", Set.of(""), 0);

        deliveries.update(bench.snapshot(600, Phase.NORMAL, List.of(), waiting));
        assertThat(List.of("a", "never-seen")).filteredOn(deliveries::isBooting).containsExactly("never-seen");

        deliveries.update(bench.snapshot(601, Phase.NORMAL, List.of(), waiting));
        assertThat(deliveries.isBooting("never-seen")).isFalse();
    }

    @Test
    void shouldGoByAnAgentThatIsGoneForAnHourAndOnlyWhileItsLabelIsWaitedFor() {
        deliveries.add("a", Set.of("", "other"), 0);
        deliveries.update(bench.snapshot(100, Phase.NORMAL, List.of(), waiting));
        assertThat(deliveries.sample("other")).isEqualTo(bench.host("a").agent());

        deliveries.update(withoutAgents(3700));
        assertThat(deliveries.sample("")).isEqualTo(bench.host("a").agent());
        assertThat(deliveries.sample("other")).isNull();

        deliveries.update(withoutAgents(3701));
        assertThat(deliveries.sample("")).isNull();
    }

    private Snapshot withoutAgents(double now) {
        Fleet empty = new Fleet(PolicyReader.defaults(), List.of(), Map.of());
        return new Snapshot(now, Phase.NORMAL, empty, Set.of(), Map.of(), List.of(), List.of(waiting), Map.of());
    }
}
