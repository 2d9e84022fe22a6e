package io.jenkins.plugins.fairlane.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaitingLogTest {
    @Test
    void shouldTakeBeingPassedOrSupersededInACloudsLineForNewsButNotMovingUp() {
        Reason full = CloudReason.full(new Cloud("k8s", Set.of(), 2, 0, true, false), "2 of 2 in use");

        assertThat(Stream.of(full.at(3), full.at(2))
                        .flatMap(
                                place -> Stream.of(place, new Reason.ShorterFirst(place), new Reason.Superseded(place)))
                        .map(WaitingLog::inLine)
                        .distinct())
                .hasSize(3)
                .doesNotContainNull();
        assertThat(WaitingLog.inLine(new Reason.Superseded(Reason.REFUSED))).isNull();
    }
}
