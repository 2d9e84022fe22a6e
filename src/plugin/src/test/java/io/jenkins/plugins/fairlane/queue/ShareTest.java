package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuickPipelines.class)
class ShareTest extends FarmTest {
    /** Pipeline saves all branches at each step, so the cost grows with the square. */
    private static final int FLOOD = 40;

    @Test
    void shouldGiveTheNextFreeExecutorsToATeamBehindAFloodEvenInsideAnOuterBlock() throws Exception {
        farm.agents(10, 1, "");
        farm.branches("a/flood", "a", FLOOD, "");
        assertThat(farm.running("a")).isEqualTo(10);
        assertNextFiveGoToTheOtherTeam("a", "b");
        farm.abortAll();

        farm.agent("outer", 1, "").setMode(Node.Mode.EXCLUSIVE);
        farm.pipeline("a/nested", "node('outer') { " + TestFarm.parallel("n", FLOOD) + " }");
        assertThat(farm.running("n")).isEqualTo(10);
        assertNextFiveGoToTheOtherTeam("n", "c");
    }

    @Test
    void shouldShareByWeightPerLabelAndBetweenBuilds() throws Exception {
        farm.policy("teams: [{name: web, jobs: 'web/**', weight: 3}]").agent("a1", 8, "");
        farm.atOnce(() -> {
            farm.branches("data/etl", "d", 8, "");
            farm.branches("web/app", "x", 8, "");
            farm.branches("web/docs", "y", 8, "minAgents: 4");
        });
        assertThat(List.of(farm.running("d"), farm.running("x"), farm.running("y")))
                .containsExactly(2L, 2L, 4L);
        farm.abortAll();

        farm.policy("buildOrder: oldest").agent("linux", 2, "");
        farm.atOnce(() -> {
            farm.pipeline("web/old", TestFarm.parallel("o", 8).replace("node", "node('a1')"));
            farm.pipeline("web/young", TestFarm.parallel("p", 8).replace("node", "node('a1')"));
            farm.pipeline("data/linux", TestFarm.parallel("l", 2).replace("node", "node('linux')"));
            farm.pipeline("web/linux", TestFarm.parallel("w", 2).replace("node", "node('linux')"));
        });
        assertThat(List.of(farm.running("o"), farm.running("p"), farm.running("l"), farm.running("w")))
                .containsExactly(8L, 0L, 1L, 1L);
    }

    @Test
    void shouldPreferTheTeamWithLessRecentUse() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("heavy/first", "", "");
        farm.freestyle("heavy/second", "", "");
        farm.freestyle("calm/job", "", "");
        farm.advance(100);

        farm.finishAll();

        assertThat(farm.started()).containsExactly("heavy/first", "calm/job", "heavy/second");
    }

    @Test
    void shouldKeepCapsWhenManyItemsArriveInOnePass() throws Exception {
        farm.policy("teams: [{name: web, jobs: 'web/**', maxExecutors: 1}]").agents(4, 2, "");
        farm.atOnce(() -> {
            for (int i = 0; i < 20; i++) {
                farm.freestyleJob("web/job" + i, "", "").scheduleBuild2(0);
            }
            farm.pipeline(
                    "wide",
                    "withFairlane(minAgents: 4) { withFairlane(maxAgents: 2) { " + TestFarm.parallel("x", 5) + " } }");
        });
        assertThat(farm.running("x")).isEqualTo(2);
        assertThat(farm.why("web/job1")).contains("team web", "maxExecutors");
        assertThat(jenkins.getQueue().getItems())
                .as("where no cloud could serve them")
                .noneMatch(Queue.Item::isBlocked);

        for (int i = 0; i < 20; i++) {
            assertThat(farm.running().keySet())
                    .filteredOn(gate -> gate.startsWith("web/"))
                    .containsExactly("web/job" + i);
            farm.finish("web/job" + i);
        }
    }

    @Test
    void shouldLendAnOwnedPoolOnlyWhileItsOwnerHasNoUseForIt() throws Exception {
        farm.policy("{teams: [{name: data, jobs: 'data/**'}], pools: [{name: own, labels: a1, owner: data}]}")
                .agents(2, 1, "");
        farm.freestyle("web/first", "", "");
        farm.freestyle("data/first", "", "");
        assertThat(farm.running()).isEqualTo(Map.of("web/first", "a2", "data/first", "a1"));
        farm.freestyle("ops/borrower", "", "");
        farm.freestyle("data/second", "", "");
        farm.advance(100);

        farm.finish("data/first");
        assertThat(farm.running()).containsEntry("data/second", "a1");

        farm.finish("data/second");
        assertThat(farm.running()).containsEntry("ops/borrower", "a1");
    }

    private void assertNextFiveGoToTheOtherTeam(String flood, String other) throws Exception {
        farm.branches(other + "/calm", other, 5, "");
        for (int freed = 1; freed <= 5; freed++) {
            farm.advance(10);
            farm.finish(farm.running().keySet().stream()
                    .filter(gate -> gate.startsWith(flood))
                    .findFirst()
                    .orElseThrow());
            assertThat(farm.running(other)).isEqualTo(freed);
        }
        farm.finish(IntStream.rangeClosed(1, 5).mapToObj(i -> other + i).toArray(String[]::new));
        assertThat(farm.running(flood)).isEqualTo(10);
    }
}
