package io.jenkins.plugins.fairlane.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.tasks.Shell;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.history.SizeHistory;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.Load;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** With no policy, and real processes of which nobody has stated the size. */
@EnabledOnOs(OS.LINUX)
class SizingRestartTest {
    private static final String LARGE =
            "node { sh '''" + Load.leftRunning(300) + "'''; gate 'large' + env.BUILD_NUMBER }";

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldHaveLargeBuildsTakeTurnsAfterOneRunWhileSmallOnesPass() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            MaxLoadProperty size = new MaxLoadProperty(null);
            size.setMemoryMb("700");
            farm.agent("a1", 6, "").getNodeProperties().add(size);
            FreeStyleProject small = farm.job(FreeStyleProject.class, "small");
            small.getBuildersList().add(new Shell(Load.leftRunning(50)));
            small.getBuildersList().add(new GateBuilder("small"));
            farm.pipeline("large", LARGE);
            startSmall(farm);
            farm.advance(10);
            farm.finish("small");
            farm.advance(100);
            farm.finish("large1");

            for (int build = 0; build < 3; build++) {
                farm.pipeline("large", LARGE);
            }
            startSmall(farm);
            assertThat(farm.running()).containsOnlyKeys("large2", "small");
            assertThat(farm.why("large")).contains("waits for memory");
            farm.finish("small");
            farm.pipeline("new", "node { sh '''" + Load.leftRunning(50) + "'''; gate 'new' }");
            assertThat(farm.running()).containsOnlyKeys("large2", "new");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(farm.running()).containsOnlyKeys("large2", "new");
            Patience.await("the blocks to be measured again", () -> {
                Sampler.get().sampleAll();
                farm.periodicPass();
                return farm.report().snapshot().samples().getOrDefault("a1", AgentSample.NONE).tasks().values().stream()
                                .filter(used -> used.memoryMb() > 50)
                                .count()
                        == 2;
            });
            farm.finish("new");
            startSmall(farm);
            assertThat(farm.running()).containsOnlyKeys("large2", "small");
            farm.finish("small");
            for (int build = 2; build <= 4; build++) {
                assertThat(farm.running()).containsOnlyKeys("large" + build);
                farm.finish("large" + build);
            }

            assertThat(rule.jenkins
                            .getItemByFullName("large", WorkflowJob.class)
                            .getBuilds())
                    .extracting(SizingRestartTest::isWhole)
                    .containsExactly(true, true, false, true);
            assertThat(Scheduler.get().freeze().memory().get().sizes().get("new"))
                    .extracting(SavedMemory.Sizes::source)
                    .containsExactly(SizeHistory.Source.PARTS);
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static void startSmall(TestFarm farm) throws Exception {
        farm.job(FreeStyleProject.class, "small").scheduleBuild2(0);
        farm.settle();
    }

    private static boolean isWhole(WorkflowRun build) {
        return MeasuredBlocks.of(build).blocks().get(0).whole();
    }
}
