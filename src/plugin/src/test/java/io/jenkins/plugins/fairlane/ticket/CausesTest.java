package io.jenkins.plugins.fairlane.ticket;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.matrix.AxisList;
import hudson.matrix.MatrixBuild;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.Cause;
import hudson.model.FreeStyleProject;
import hudson.model.Run;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class CausesTest extends FarmTest {
    @Test
    void shouldGiveAQueuedBuildTheBestPriorityOfTheRequestsMergedIntoIt() throws Exception {
        farm.policy(
                        "rules: [{jobs: '**', cause: timer, priority: background}, {jobs: '**', cause: user, priority: high}]")
                .agents(1, 1, "");
        farm.freestyle("busy", "", "");
        farm.freestyle("normal", "", "");
        FreeStyleProject nightly = farm.freestyleJob("nightly", "", "");
        FreeStyleProject manual = farm.freestyleJob("manual", "", "");
        nightly.scheduleBuild2(0, new TimerTrigger.TimerTriggerCause());
        farm.settle();
        manual.scheduleBuild2(0, new Cause.UserIdCause());
        farm.settle();

        nightly.scheduleBuild2(0, new Cause.UserIdCause());
        manual.scheduleBuild2(0, new TimerTrigger.TimerTriggerCause());
        farm.finishAll();

        assertThat(farm.started()).containsExactly("busy", "nightly", "manual", "normal");
    }

    @Test
    void shouldGiveMatrixConfigurationsTheCausesOfTheirBuildButDownstreamBuildsTheirOwn() throws Exception {
        farm.policy("rules: [{jobs: '**', cause: timer, priority: 5}, {jobs: '**', cause: upstream, priority: 2}]")
                .agents(1, 1, "");
        farm.freestyle("first", "", "");
        MatrixProject matrix = farm.rule().createProject(MatrixProject.class, "matrix");
        matrix.setAxes(new AxisList(new TextAxis("shard", "1", "2")));
        matrix.getBuildersList().add(new GateBuilder("shard"));
        Future<MatrixBuild> nightly = matrix.scheduleBuild2(0, new TimerTrigger.TimerTriggerCause());
        while (farm.report().snapshot().waiting().size() < 2) {
            farm.settle();
        }
        farm.freestyle("normal", "", "");
        Run<?, ?> upstream = matrix.getLastBuild();
        farm.freestyleJob("downstream", "", "").scheduleBuild2(0, new Cause.UpstreamCause(upstream));
        farm.settle();

        farm.finishAll();

        assertThat(farm.started()).containsExactly("first", "downstream", "normal", "shard", "shard");
        farm.rule().assertBuildStatusSuccess(nightly);
    }
}
