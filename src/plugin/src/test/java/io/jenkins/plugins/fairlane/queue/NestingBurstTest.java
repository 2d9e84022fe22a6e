package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Twenty builds that each hold one of two executors and then ask for another. */
@ExtendWith(QuickPipelines.class)
class NestingBurstTest extends FarmTest {
    private static final int BUILDS = 20;

    @Test
    void shouldEndThemAllAfterOneRunOfTheirJob() throws Exception {
        WorkflowJob job = burst();
        assertThat(farm.why("nests")).contains("is known to start nested tasks");

        farm.finishAll();

        assertThat(job.getBuilds())
                .hasSize(BUILDS + 1)
                .extracting(WorkflowRun::getResult)
                .containsOnly(Result.SUCCESS);
    }

    @Test
    void shouldDeadlockInStockJenkins() throws Exception {
        farm.policy("mode: off");
        WorkflowJob job = burst();
        // Stock Jenkins starts one task on an agent in each pass.
        farm.periodicPass();

        farm.finishAll();
        farm.periodicPass();

        assertThat(farm.running()).isEmpty();
        assertThat(job.getBuilds()).filteredOn(WorkflowRun::isBuilding).hasSize(BUILDS);
        assertThat(jenkins.getComputer("a1").countIdle()).isZero();
    }

    private WorkflowJob burst() throws Exception {
        farm.agents(1, 2, "");
        WorkflowJob job = farm.pipelineJob("nests", "node { gate env.BUILD_NUMBER; node { } }");
        for (int build = 0; build <= BUILDS; build++) {
            job.scheduleBuild2(0).waitForStart();
            if (build == 0) {
                farm.settle();
                farm.finishAll();
            }
        }
        farm.settle();
        return job;
    }
}
