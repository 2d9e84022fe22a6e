package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.AbortException;
import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.AbstractProject;
import hudson.model.BuildListener;
import hudson.model.Cause;
import hudson.model.FileParameterValue;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.tasks.BuildStepDescriptor;
import hudson.tasks.Publisher;
import hudson.tasks.Recorder;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.TestBuilder;
import org.jvnet.hudson.test.TestExtension;

class FreestylePreemptionTest extends FarmTest {
    @Test
    void shouldQueueItAgainAsItWasAskedForAndTellBothBuilds() throws Exception {
        Contest contest = Contest.on(farm, 1);
        FreeStyleProject job = farm.freestyleJob("nightly", "", Contest.OPTIONS);
        job.setDisplayName("Nightly <b>&amp; more");
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("SHARD", "0")));
        job.getPublishersList().add(new GatePublisher());
        FreeStyleBuild first = job.scheduleBuild2(0, new Cause.RemoteCause("host", "note"), shard("7"))
                .waitForStart();
        farm.advance(1);
        farm.freestyle("later", "", "priority: low");
        job.scheduleBuild2(0, new Cause.UserIdCause(), shard("7"));
        contest.urgentArrives();
        assertThat(farm.running()).containsOnlyKeys("publish");
        farm.finish("publish");
        assertThat(jenkins.getQueue().getItems(job))
                .as("not merged with the equal request")
                .hasSize(2);

        contest.ends(
                first,
                Result.NOT_BUILT,
                "nightly",
                "publish",
                "urgent",
                "nightly",
                "publish",
                "later",
                "nightly",
                "publish");
        FreeStyleBuild second = job.getBuildByNumber(2);
        assertThat(second.getResult()).isEqualTo(Result.SUCCESS);
        assertThat(second.getBuildVariables()).containsEntry("SHARD", "7");
        assertThat(second.getCauses()).containsExactly(new Cause.RemoteCause("host", "note"));
        FreeStyleBuild urgent =
                jenkins.getItemByFullName("urgent", FreeStyleProject.class).getLastBuild();
        assertThat(JenkinsRule.getLog(first))
                .contains("[Fairlane] Preempted on a1", "Queued again")
                .doesNotContain("urgent");
        assertThat(JenkinsRule.getLog(urgent))
                .contains("[Fairlane] Preempted a task")
                .doesNotContainIgnoringCase("nightly");

        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.DISCOVER)
                .everywhere()
                .toAuthenticated()
                .grant(Item.READ)
                .everywhere()
                .to("both")
                .grant(Item.READ)
                .onItems(job)
                .to("giver")
                .grant(Item.READ)
                .onItems(urgent.getParent())
                .to("taker"));
        assertThat(page("both", first.getUrl()).asNormalizedText()).contains("Gave way once to urgent #1.");
        assertThat(page("both", urgent.getUrl()).asNormalizedText())
                .contains("Preempted a task of Nightly <b>&amp; more #1.");
        assertThat(page("giver", first.getUrl()).asXml())
                .contains("Gave way once to another job.")
                .doesNotContain("urgent");
        assertThat(page("taker", urgent.getUrl()).asXml())
                .contains("a task of another job.")
                .doesNotContainIgnoringCase("nightly");
        assertThat(page("giver", job.getUrl() + "buildHistory/ajax").asXml())
                .contains("tooltip=\"Gave way once to another job.\"")
                .doesNotContain("urgent");
    }

    @Test
    void shouldSpareWhatCannotBeRepeatedAndKeepAbortsAndFailures() throws Exception {
        Contest contest = Contest.on(farm, 1);
        FreeStyleProject job = farm.freestyleJob("work", "", Contest.OPTIONS);
        for (String waiting :
                List.of("build 'work'", "build job: 'work', wait: false; gate 'parent'; waitForBuild 'work#2'")) {
            contest.begin();
            WorkflowRun parent = farm.pipeline("parent", waiting);
            if (farm.running().containsKey("parent")) {
                farm.finish("parent");
            }
            contest.urgentArrives();
            assertThat(farm.running()).containsOnlyKeys("work");
            farm.finishAll();
            assertThat(parent.getResult()).isEqualTo(Result.SUCCESS);
        }

        contest.begin();
        File upload = Files.writeString(jenkins.getRootDir().toPath().resolve("upload"), "data")
                .toFile();
        ParametersAction file =
                new ParametersAction(List.of(new FileParameterValue("FILE", upload, "data")), Set.of("FILE"));
        FreeStyleBuild withFile = job.scheduleBuild2(0, file).waitForStart();
        farm.settle();
        contest.urgentArrives();
        contest.ends(withFile, Result.SUCCESS, "work", "urgent");

        job.getPublishersList().add(new GatePublisher());
        FreeStyleBuild publishing = start(contest, job);
        farm.finish("work");
        contest.urgentArrives();
        contest.ends(publishing, Result.SUCCESS, "work", "publish", "urgent");

        FreeStyleBuild aborted = start(contest, job);
        contest.urgentArrives();
        aborted.doStop();
        farm.settle();
        farm.finishAll();
        assertThat(job.getLastBuild()).isSameAs(aborted);
        assertThat(JenkinsRule.getLog(aborted)).contains("Not queued again");
    }

    @Test
    void shouldRepeatABuildWhoseStepReportsTheInterruptionAsAFailure() throws Exception {
        Contest contest = Contest.on(farm, 1);
        for (Report report : Report.values()) {
            FreeStyleProject job = farm.freestyleJob(report.name(), "", Contest.OPTIONS);
            job.getBuildersList().replaceBy(List.of(new Misreporting(report), new GateBuilder("next")));
            FreeStyleBuild stopped = start(contest, job);
            contest.urgentArrives();
            contest.ends(stopped, Result.NOT_BUILT, "work", "urgent", "work", "next");
            assertThat(job.getBuilds()).extracting(Run::getResult).containsExactly(Result.SUCCESS, Result.NOT_BUILT);
        }

        // A real failure at that moment looks the same, and shows in the repeat.
        FreeStyleProject broken = farm.freestyleJob("broken", "", Contest.OPTIONS);
        broken.getBuildersList().replaceBy(List.of(new Misreporting(Report.RETURN_FALSE)));
        start(contest, broken);
        contest.urgentArrives();
        farm.finish("urgent");
        farm.fail("work");
        assertThat(broken.getBuilds()).extracting(Run::getResult).containsExactly(Result.FAILURE, Result.NOT_BUILT);
    }

    private FreeStyleBuild start(Contest contest, FreeStyleProject job) throws Exception {
        contest.begin();
        FreeStyleBuild build = job.scheduleBuild2(0).waitForStart();
        farm.settle();
        return build;
    }

    private HtmlPage page(String user, String url) throws Exception {
        JenkinsRule.WebClient browser = farm.rule().createWebClient().withBasicCredentials(user);
        browser.setJavaScriptEnabled(false);
        browser.getOptions().setCssEnabled(false);
        return browser.goTo(url);
    }

    private static ParametersAction shard(String value) {
        return new ParametersAction(new StringParameterValue("SHARD", value));
    }

    private enum Report {
        RETURN_FALSE,
        RESTORE_FLAG,
        THROW_IO,
        THROW_ABORT,
        THROW_UNCHECKED
    }

    /** Stands at the gate "work", and turns an interruption into something else. */
    private static final class Misreporting extends TestBuilder {
        private final Report report;

        Misreporting(Report report) {
            this.report = report;
        }

        @Override
        public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
                throws IOException {
            try {
                return new GateBuilder("work").perform(build, launcher, listener);
            } catch (InterruptedException stop) {
                return switch (report) {
                    case RETURN_FALSE -> false;
                    case RESTORE_FLAG -> {
                        Thread.currentThread().interrupt();
                        yield false;
                    }
                    case THROW_IO -> throw new InterruptedIOException();
                    case THROW_ABORT -> throw new AbortException("interrupted");
                    case THROW_UNCHECKED -> throw new IllegalStateException(stop);
                };
            }
        }
    }

    /** Keeps a build at the gate "publish". */
    public static final class GatePublisher extends Recorder {
        @Override
        public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
                throws InterruptedException, IOException {
            return new GateBuilder("publish").perform(build, launcher, listener);
        }

        @TestExtension
        public static final class DescriptorImpl extends BuildStepDescriptor<Publisher> {
            @Override
            @SuppressWarnings("rawtypes") // core's signature
            public boolean isApplicable(Class<? extends AbstractProject> type) {
                return true;
            }
        }
    }
}
