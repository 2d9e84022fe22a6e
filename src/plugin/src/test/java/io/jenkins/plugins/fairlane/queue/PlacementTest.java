package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import hudson.model.Queue;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Pause;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuickPipelines.class)
class PlacementTest extends FarmTest {
    @Test
    void shouldSpreadABuildUnlessRoomIsKnownAndThenFillOneAgentInOnePass() throws Exception {
        farm.agents(4, 4, "");
        farm.branches("wide", "w", 4, "");
        assertThat(farm.running().values()).containsExactlyInAnyOrder("a1", "a2", "a3", "a4");
        farm.finishAll();

        farm.policy("pools: [{name: known, labels: 'a1, a2, a3, a4', maxLoad: 8}]");
        Queue queue = jenkins.getQueue();
        AtomicInteger startedByOnePass = new AtomicInteger();
        farm.atOnce(() -> {
            farm.branches("deep", "d", 4, "");
            Queue.withLock(() -> {
                Pause.set(false);
                queue.maintain();
                startedByOnePass.set(queue.getPendingItems().size());
            });
        });

        assertThat(startedByOnePass).hasValue(4);
        assertThat(Set.copyOf(farm.running().values())).hasSize(1);
    }

    @Test
    void shouldLearnWhichAgentIsFasterAndTryTheSlowOneAgainInTime() throws Exception {
        farm.agents(2, 1, "");
        runFor("app", "a1", 400);
        runFor("app", "a2", 100);
        farm.freestyle("next", "", "");
        assertThat(farm.running()).containsEntry("next", "a2");

        farm.advance(3000);
        farm.finish("next");
        farm.freestyle("later", "", "");
        assertThat(farm.running()).containsEntry("later", "a1");
    }

    @Test
    void shouldLoseOnlyAFewBuildsToABrokenAgent() throws Exception {
        farm.policy("restFailingAgents: true").agents(3, 1, "");
        farm.atOnce(() -> {
            for (int i = 0; i < 60; i++) {
                if (i < 6) {
                    farm.block("job" + i, "", "");
                } else {
                    farm.freestyleJob("job" + i, "", "").scheduleBuild2(0);
                }
            }
        });
        int lost = 0;
        while (!farm.running().isEmpty()) {
            Optional<String> onBroken = farm.running().entrySet().stream()
                    .filter(entry -> "a1".equals(entry.getValue()))
                    .map(Map.Entry::getKey)
                    .findFirst();
            if (onBroken.isPresent()) {
                farm.advance(1);
                farm.fail(onBroken.get());
                lost++;
            } else {
                String[] sound = farm.running().keySet().toArray(String[]::new);
                farm.advance(30);
                farm.finish(sound);
            }
        }

        assertThat(farm.started()).hasSize(60);
        // Three to find out, and one more try after the half-life of 600 s.
        assertThat(lost).isEqualTo(4);
    }

    @Test
    void shouldBlameNoAgentForAJobThatFailsEverywhere() throws Exception {
        farm.policy("{machineMethod: roundrobin, restFailingAgents: true}").agents(3, 1, "");
        for (int i = 0; i < 10; i++) {
            farm.freestyle("broken", "a1", "");
            farm.advance(1);
            farm.fail("broken");
        }
        for (String agent : List.of("a2", "a3", "a2", "a3", "a2", "a3")) {
            farm.freestyle("broken", agent, "");
            farm.fail("broken");
        }

        farm.branches("healthy", "h", 3, "");

        assertThat(farm.running().values()).containsExactlyInAnyOrder("a1", "a2", "a3");
    }

    @Test
    void shouldRespectAgentsThatAreOfflineOrReservedForTheirLabel() throws Exception {
        farm.agent("a1", 1, "special").setMode(Node.Mode.EXCLUSIVE);
        farm.agent("a2", 1, "").toComputer().setTemporaryOfflineCause(new OfflineCause.ByCLI("maintenance"));
        jenkins.setNumExecutors(1);
        farm.freestyle("first", "", "");
        farm.freestyle("second", "", "");
        farm.freestyle("special", "special", "");
        assertThat(farm.running()).isEqualTo(Map.of("first", "", "special", "a1"));

        jenkins.getComputer("a2").setTemporaryOfflineCause(null);
        farm.settle();
        assertThat(farm.running()).containsEntry("second", "a2");
    }

    private void runFor(String job, String label, int seconds) throws Exception {
        farm.freestyle(job, label, "");
        farm.advance(seconds);
        farm.finish(job);
    }
}
