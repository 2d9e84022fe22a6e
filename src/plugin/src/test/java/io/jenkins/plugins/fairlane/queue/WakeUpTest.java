package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Computer;
import hudson.model.FreeStyleProject;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Changes after which Jenkins makes no pass, although something may now start. */
class WakeUpTest extends FarmTest {
    @Test
    void shouldStartThoseHeldBackAsSoonAsTheBlockedTaskIsOutOfTheirWay() throws Exception {
        farm.policy("backfill: none").agent("a1", 3, "", 10);
        farm.agent("far", 1, "").toComputer().setTemporaryOfflineCause(new OfflineCause.ByCLI("away"));
        farm.freestyle("running", "", "load: 5");
        Map<String, TestFarm.Changes> ways = new LinkedHashMap<>();
        ways.put("cancelled", () -> jenkins.getQueue().cancel(heavy()));
        ways.put("its job deleted", () -> heavy().delete());
        ways.put("its label edited", () -> heavy().setAssignedLabel(jenkins.getLabel("far")));

        for (Map.Entry<String, TestFarm.Changes> way : ways.entrySet()) {
            farm.freestyle("heavy", "", "load: 10");
            farm.freestyle("light", "", "");
            assertThat(farm.running()).containsOnlyKeys("running");

            way.getValue().make();
            farm.settle();

            assertThat(farm.running()).as(way.getKey()).containsOnlyKeys("running", "light");
            farm.finish("light");
        }
    }

    @Test
    void shouldStartAJobThatIsRenamedOutOfACappedTeam() throws Exception {
        farm.policy("teams: [{name: capped, jobs: 'capped-*', maxExecutors: 1}]")
                .agents(1, 2, "");
        farm.freestyle("capped-1", "", "");
        farm.freestyle("capped-2", "", "");
        assertThat(farm.running()).containsOnlyKeys("capped-1");

        // Jenkins refuses to rename only a job that is building.
        jenkins.getItemByFullName("capped-2", FreeStyleProject.class).renameTo("free");
        farm.settle();

        assertThat(farm.running()).containsOnlyKeys("capped-1", "capped-2");
    }

    @Test
    void shouldFollowAnAgentThatIsMarkedOfflineAndOnlineAgain() throws Exception {
        farm.agent("a1", 3, "", 10);
        farm.freestyle("running", "", "load: 5");
        Computer agent = jenkins.getComputer("a1");
        farm.freestyle("waiting", "", "load: 10");

        agent.setTemporaryOfflineCause(new OfflineCause.ByCLI("away"));
        farm.settle();
        assertThat(farm.report().plan().waits())
                .extracting(wait -> wait.reason().wording())
                .containsExactly("waits because every agent that could take it is offline");

        farm.finish("running");
        agent.setTemporaryOfflineCause(null);
        farm.settle();
        assertThat(farm.running()).containsOnlyKeys("waiting");
    }

    @Test
    void shouldMakeAPassWhenAWaitingPeriodRunsOut() throws Exception {
        farm.policy("{preemption: priority, preemptAfterSeconds: 60}").agents(1, 1, "");
        farm.freestyle("soft", "", "priority: low, preemptible: true");
        farm.freestyle("urgent", "", "priority: urgent");
        farm.advance(59);
        assertThat(farm.running()).containsOnlyKeys("soft");

        farm.advance(1);

        assertThat(farm.running()).containsOnlyKeys("urgent");
    }

    private FreeStyleProject heavy() {
        return jenkins.getItemByFullName("heavy", FreeStyleProject.class);
    }
}
