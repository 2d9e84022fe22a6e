package io.jenkins.plugins.fairlane.ticket;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TriggerBuilder;
import io.jenkins.plugins.fairlane.testing.TriggerBuilder.Waiting;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A freestyle build that holds the one rig, and its team's one executor, queues builds that need both. */
class TriggersTest extends FarmTest {
    @BeforeEach
    void limitEverything() throws Exception {
        farm.policy("""
                resources: [{name: rig, total: 1}]
                teams: [{name: all, jobs: '**', maxExecutors: 1}]
                rules: [{jobs: '**', resources: {rig: 1}}]
                """).agents(1, 4, "");
        farm.freestyleJob("freestyle", "", "");
        farm.pipelineJob("pipeline", "node { gate 'pipeline' }");
        farm.pipelineJob("relay", "build 'relayed'");
        farm.freestyleJob("relayed", "", "");
        MatrixProject matrix = farm.job(MatrixProject.class, "matrix");
        matrix.setAxes(new AxisList(new TextAxis("AXIS", "only")));
        matrix.getBuildersList().add(new GateBuilder("matrix"));
    }

    @Test
    void shouldShareNothingWithABuildThatItDoesNotWaitFor() throws Exception {
        trigger(Waiting.NOT, "freestyle", "pipeline", "relay", "matrix");
        Patience.await(
                "four tasks",
                () -> farm.report().snapshot().waiting().size() == 4
                        || farm.running().size() > 1);
        farm.periodicPass();

        assertThat(farm.running()).containsOnlyKeys("trigger");
        assertThat(farm.report().snapshot().waiting()).extracting(Task::parent).containsOnlyNulls();

        farm.finish("trigger");
        assertThat(farm.running()).hasSize(1);
        farm.finishAll();
        assertThat(farm.started()).hasSize(5);

        // Nobody would see it fail, so it can give way.
        farm.policy("{preemption: priority, preemptAfterSeconds: 0, resources: [{name: rig, total: 1}],"
                + " rules: [{jobs: '**', resources: {rig: 1}, preemptible: true}]}");
        trigger(Waiting.NOT, "freestyle");
        farm.awaitGates(1);
        farm.finish("trigger");
        farm.freestyle("urgent", "", "priority: urgent");
        Patience.await("the taker", () -> farm.running().containsKey("urgent"));
        assertThat(farm.running()).containsOnlyKeys("urgent");
    }

    @Test
    void shouldLendWhatItHoldsToEachBuildThatItWaitsForInTurn() throws Exception {
        Future<FreeStyleBuild> build = trigger(Waiting.ITSELF, "freestyle", "pipeline", "relay", "matrix");
        for (String next : List.of("freestyle", "pipeline", "relayed", "matrix", "trigger")) {
            finishAlone(next);
        }
        farm.rule().assertBuildStatusSuccess(build);

        build = trigger(Waiting.IN_THREADS, "freestyle");
        finishAlone("freestyle");
        finishAlone("trigger");
        farm.rule().assertBuildStatusSuccess(build);

        // The step's request is merged into one that is already queued.
        farm.job(FreeStyleProject.class, "freestyle").scheduleBuild2(3600);
        build = trigger(Waiting.ITSELF, "freestyle");
        finishAlone("freestyle");
        finishAlone("trigger");
        farm.rule().assertBuildStatusSuccess(build);
        assertThat(jenkins.getQueue().getItems()).isEmpty();
    }

    private Future<FreeStyleBuild> trigger(Waiting waiting, String... jobs) throws Exception {
        FreeStyleProject job = farm.job(FreeStyleProject.class, "trigger");
        job.getBuildersList().replaceBy(List.of(new TriggerBuilder(waiting, jobs), new GateBuilder("trigger")));
        return job.scheduleBuild2(0);
    }

    /** A build that waits for another is not at rest, so this makes Jenkins' periodic passes itself. */
    private void finishAlone(String gate) throws Exception {
        Patience.await(gate, () -> {
            jenkins.getQueue().maintain();
            return !farm.running().isEmpty();
        });
        jenkins.getQueue().maintain();
        assertThat(farm.running()).containsOnlyKeys(gate);
        farm.release(gate, true);
    }
}
