package io.jenkins.plugins.fairlane.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReasonTest {
    @Test
    void shouldTakeBeingPassedOrSupersededInACloudsLineForNewsButNotMovingUp() {
        Reason full = CloudReason.full(new Cloud("k8s", Set.of(), 2, 0, true, false), "2 of 2 in use");

        assertThat(full.wording()).isEqualTo("is in line for cloud k8s, 2 of 2 in use");
        assertThat(full.at(3).wording()).isEqualTo("is third in line for cloud k8s, 2 of 2 in use");
        assertThat(Stream.of(full.at(3), full.at(2))
                        .flatMap(
                                place -> Stream.of(place, new Reason.ShorterFirst(place), new Reason.Superseded(place)))
                        .map(Reason::steady)
                        .distinct())
                .extracting(Reason::wording)
                .containsExactly(
                        "is in line for cloud k8s",
                        "is in line for cloud k8s; a shorter build of its team went first",
                        "is in line for cloud k8s; a newer push has superseded its build, so others go first");
        assertThat(new Reason.Superseded(Reason.REFUSED).steady()).isEqualTo(new Reason.Superseded(Reason.REFUSED));
    }
}
