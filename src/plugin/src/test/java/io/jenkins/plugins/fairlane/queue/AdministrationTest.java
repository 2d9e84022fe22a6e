package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.matrix.AxisList;
import hudson.matrix.MatrixBuild;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.Items;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.concurrent.Future;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An administrator reloads, quiets down and moves things while builds run and wait. */
@ExtendWith(QuickPipelines.class)
class AdministrationTest extends FarmTest {
    private static final String RIG = "resources: [{name: rig, total: 1}]";

    @Test
    void shouldKeepLimitsAndOrderThroughAReloadFromDisk() throws Exception {
        farm.policy(RIG).agents(1, 4, "");
        farm.freestyle("holder", "", "resources: {rig: 1}");
        farm.freestyle("low", "", "resources: {rig: 1}, priority: low");
        farm.freestyle("high", "", "resources: {rig: 1}, priority: high");
        reload();
        assertThat(farm.running()).containsOnlyKeys("holder");

        WorkflowRun block = farm.block("block", "", "resources: [rig: 1]");
        reload();
        assertThat(farm.running()).containsOnlyKeys("holder");

        for (String next : new String[] {"holder", "high", "block", "low"}) {
            assertThat(farm.running()).containsOnlyKeys(next);
            farm.finish(next);
        }
        farm.rule().assertBuildStatusSuccess(block);
    }

    @Test
    void shouldKeepNothingForWhatJenkinsWillNotStartWhileItQuietsDown() throws Exception {
        farm.policy(RIG).agents(1, 2, "");
        MatrixProject matrix = farm.job(MatrixProject.class, "matrix");
        matrix.setAxes(new AxisList(new TextAxis("AXIS", "a", "b", "c")));
        matrix.getBuildersList().add(new GateBuilder("matrix-$AXIS"));
        matrix.addProperty(TestFarm.property("resources: {rig: 1}"));
        Future<MatrixBuild> build = matrix.scheduleBuild2(0);
        farm.awaitGates(1);

        jenkins.doQuietDown();
        farm.freestyle("executor-1", "", "priority: urgent");
        farm.freestyle("executor-2", "", "priority: urgent");
        farm.freestyle("resource", "", "priority: urgent, resources: {rig: 1}");
        farm.freestyle("reservation", "", "priority: urgent, exclusive: true");
        assertThat(farm.reason("resource")).isEqualTo("waits because Jenkins is preparing for shutdown");
        farm.finishAll();

        assertThat(farm.started()).containsExactlyInAnyOrder("matrix-a", "matrix-b", "matrix-c");
        farm.rule().assertBuildStatusSuccess(build);

        jenkins.doCancelQuietDown();
        farm.settle();
        farm.finishAll();
        assertThat(farm.started()).hasSize(7);
    }

    @Test
    void shouldCountOneBuildWhenItsFolderMoves() throws Exception {
        farm.agents(1, 4, "");
        String script = "withFairlane(%1$s: 1) { parallel a: { node { gate '%1$s-a' } },"
                + " b: { gate '%1$s-before'; node { gate '%1$s-b' } } }";
        farm.pipeline("team/agents", script.formatted("maxAgents"));
        farm.pipeline("team/builds", script.formatted("maxBuilds"));

        Items.move(farm.job(Folder.class, "team"), farm.job(Folder.class, "department"));
        farm.finish("maxAgents-before");
        farm.finish("maxBuilds-before");
        assertThat(farm.running()).containsOnlyKeys("maxAgents-a", "maxBuilds-a", "maxBuilds-b");

        farm.block("team/waits", "absent", "");
        farm.policy("mode: 'off'");
        farm.job(Folder.class, "team").renameTo("group");
        farm.policy("mode: enforce");
        assertThat(farm.report().snapshot().waiting())
                .as("after a rename in mode off")
                .extracting(Task::job, task -> task.build().id())
                .containsExactly(tuple("group/waits", "group/waits#1"));
    }

    private void reload() throws Exception {
        jenkins.reload();
        farm.periodicPass();
    }
}
