package io.jenkins.plugins.fairlane.ticket;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Job;
import hudson.model.JobProperty;
import hudson.model.JobPropertyDescriptor;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Patience;
import java.util.concurrent.Semaphore;
import org.jenkinsci.Symbol;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestExtension;
import org.kohsuke.stapler.DataBoundConstructor;

class JobOptionsTest extends FarmTest {
    @Test
    void shouldKeepAJobsLimitsWhileAnotherOfItsBuildsReplacesThemAndDropThemOnceTheyAreGone() throws Exception {
        farm.agents(1, 3, "");
        farm.pipeline("app", "properties([fairlane(maxBuilds: 1)]); node { gate 'first' }");
        farm.pipeline("app", "gate 'checkout'; node { gate 'second' }");
        Semaphore stall = ExtensionList.lookupSingleton(Slow.DescriptorImpl.class).stall;
        WorkflowJob job = farm.pipelineJob("app", "properties([slow(), fairlane(maxBuilds: 1)])");
        job.scheduleBuild2(0);
        Patience.await("the third build to replace the properties", stall::hasQueuedThreads);
        try {
            assertThat(job.getProperty(FairlaneJobProperty.class)).isNull();
            farm.release("checkout", true);
            farm.rule().waitForMessage("[Pipeline] node", job.getBuildByNumber(2));
            Patience.await("its block", () -> !jenkins.getQueue().isEmpty() || farm.running("second") > 0);
        } finally {
            stall.release();
        }
        farm.settle();
        assertThat(farm.running()).containsOnlyKeys("first");

        farm.pipeline("app", "properties([]); node { gate 'unlimited' }");
        assertThat(farm.running()).containsOnlyKeys("first", "unlimited");
    }

    @Test
    void shouldApplyAnEditedLoadToTheBuildThatWaits() throws Exception {
        farm.agent("a", 1, "", 10);
        farm.freestyle("job", "", "load: 20");
        assertThat(farm.reason("job")).contains("can never fit");

        ItemListener.fireOnUpdated(farm.freestyleJob("job", "", "load: 10"));
        farm.settle();

        assertThat(farm.running()).containsOnlyKeys("job");
    }

    @Test
    void shouldWarnOfABareCallThatSetsNothing() throws Exception {
        WorkflowRun bare = farm.pipeline(
                "bare", "def options() { fairlane(load: 2) }\nproperties([options()])\nfairlane(load: 3)");

        assertThat(JenkinsRule.getLog(rule.assertBuildStatusSuccess(rule.waitForCompletion(bare))))
                .containsOnlyOnce("sets nothing on its own")
                .contains("(line 3)", "withFairlane");
    }

    /** Keeps the {@code properties} step between removing the old ones and adding the new. */
    public static final class Slow extends JobProperty<Job<?, ?>> {
        @DataBoundConstructor
        public Slow() {}

        @Override
        protected void setOwner(Job<?, ?> job) {
            ExtensionList.lookupSingleton(DescriptorImpl.class).stall.acquireUninterruptibly();
        }

        @TestExtension
        @Symbol("slow")
        public static final class DescriptorImpl extends JobPropertyDescriptor {
            private final transient Semaphore stall = new Semaphore(0);
        }
    }
}
