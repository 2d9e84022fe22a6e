package io.jenkins.plugins.fairlane.repair;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Queue;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Pause;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.junit.jupiter.api.Test;

class LeakedExecutorsTest extends FarmTest {
    @Test
    void shouldFreeTheAgentOfABlockThatWasAbortedAsItStarted() throws Exception {
        Computer agent = farm.policy("mode: 'off'").agent("a1", 2, "").toComputer();
        Pause.set(true);
        WorkflowRun aborted = farm.block("aborted", "", "exclusive: true");
        StepExecution block =
                aborted.getExecution().getCurrentExecutions(true).get().get(0);
        // An executor that has been given an item needs the queue's lock before it can start it.
        Queue.withLock((Callable<Object>) () -> {
            Pause.set(false);
            jenkins.getQueue().maintain();
            block.stop(new FlowInterruptedException(Result.ABORTED, true));
            return null;
        });
        farm.rule().waitForCompletion(aborted);
        while (agent.getExecutors().stream().allMatch(executor -> executor.getAsynchronousExecution() == null)) {
            Thread.sleep(10);
        }
        LeakedExecutors repair = ExtensionList.lookupSingleton(LeakedExecutors.class);

        repair.doRun();
        repair.doRun();
        assertThat(agent.countBusy()).as("as in stock Jenkins").isEqualTo(1);

        FairlaneSettings.get().apply(Map.of());
        farm.freestyleJob("next", "", "").scheduleBuild2(0);
        repair.doRun();
        repair.doRun();
        farm.settle();

        assertThat(farm.running()).containsOnlyKeys("next");
        assertThat(agent.countBusy()).isEqualTo(1);
    }
}
