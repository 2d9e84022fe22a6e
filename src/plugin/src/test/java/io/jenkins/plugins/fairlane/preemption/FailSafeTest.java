package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import hudson.ExtensionList;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Computer;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.User;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.pipeline.Program;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import jenkins.model.Jenkins;
import jenkins.model.ParameterizedJobMixIn;
import jenkins.security.QueueItemAuthenticatorConfiguration;
import org.jenkinsci.plugins.authorizeproject.GlobalQueueItemAuthenticator;
import org.jenkinsci.plugins.authorizeproject.strategy.TriggeringUsersAuthorizationStrategy;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.pickles.Pickle;
import org.jenkinsci.plugins.workflow.pickles.PickleFactory;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.TestExtension;

/** Preemptions that meet other users' permissions, and Pipelines that are slow to answer. */
class FailSafeTest extends FarmTest {
    /** Enough for an idle Pipeline to begin its answer, also on a busy machine. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    @Test
    void shouldPreemptBuildsOfAUserWhoMayOnlyDiscoverTheTakersJob() throws Exception {
        Contest contest = Contest.on(farm, 1);
        WorkflowJob block =
                farm.pipelineJob("block", "withFairlane(" + Contest.OPTIONS + ") { node { gate 'block' } }");
        FreeStyleProject freestyle = farm.freestyleJob("freestyle", "", Contest.OPTIONS);
        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.DISCOVER, Computer.BUILD)
                .everywhere()
                .to("author")
                .grant(Item.READ, Item.BUILD)
                .onItems(block, freestyle)
                .to("author"));
        QueueItemAuthenticatorConfiguration.get()
                .getAuthenticators()
                .add(new GlobalQueueItemAuthenticator(new TriggeringUsersAuthorizationStrategy()));
        CauseAction byAuthor = new CauseAction(
                new Cause.UserIdCause(User.getById("author", true).getId()));

        for (Job<?, ?> job : List.<Job<?, ?>>of(block, freestyle)) {
            contest.begin();
            ParameterizedJobMixIn.scheduleBuild2(job, 0, byAuthor);
            farm.settle();
            Run<?, ?> victim = job.getLastBuild();
            WorkflowRun taker = farm.block("urgent", "", "priority: 'urgent'");

            contest.ends(taker, Result.SUCCESS, job.getName(), "urgent", job.getName());
            assertThat(JenkinsRule.getLog(victim)).contains("Running as", "author", "Preempted on a1");
            farm.rule().assertBuildStatusSuccess(job.getLastBuild());
            assertThat(taker.getAction(PreemptionBadge.class).getText()).contains(job.getName());
        }
    }

    @Test
    void shouldFinishAStopThatHasBegunHoweverLongItTakes() throws Exception {
        Contest contest = Contest.on(farm, 1);
        WorkflowRun victim = contest.victim("node { try { gate 'work' } finally { gate 'tidy' } }");
        Evictions.get().patience = PATIENCE;
        SlowToExamine slow = ExtensionList.lookupSingleton(SlowToExamine.class);
        slow.delay.set(true);

        contest.urgentArrives();

        assertThat(slow.delay).as("still to be delayed").isFalse();
        assertThat(farm.running()).containsOnlyKeys("tidy");
        assertThat(farm.report().plan().waits()).extracting(Wait::reason).containsExactly(Reason.CLEAN_UP);
        farm.finish("tidy");
        farm.finish("urgent");
        farm.finish("work");
        farm.finish("tidy");
        farm.rule().assertBuildStatusSuccess(victim);
    }

    @Test
    void shouldWithdrawAStopWholeThatHasNotBegunInTime() throws Exception {
        Contest contest = Contest.on(farm, 1);
        WorkflowRun victim = contest.victim("node { gate 'work' }");
        Evictions.get().patience = Duration.ofMillis(50);
        Semaphore busy = new Semaphore(0);
        occupyThreadOf(victim, busy);

        farm.freestyleJob("urgent", "", "priority: urgent").scheduleBuild2(0);
        while (farm.report().snapshot().running().stream().allMatch(Running::stoppable) || Hook.PREEMPTION.underWay()) {
            Thread.sleep(10);
        }
        busy.release();
        farm.settle();

        assertThat(farm.report().plan().waits()).extracting(Wait::reason).containsExactly(Reason.busy(""));
        contest.ends(victim, Result.SUCCESS, "work", "urgent");
        assertThat(victim.getAction(PreemptionBadge.class)).isNull();
    }

    private static void occupyThreadOf(WorkflowRun build, Semaphore until) throws InterruptedException {
        Semaphore occupied = new Semaphore(0);
        Hook.EVENT.inBackground(() -> new Program(build.getExecution())
                .ask(
                        steps -> {
                            occupied.release();
                            until.acquireUninterruptibly();
                            return true;
                        },
                        Duration.ofMinutes(1)));
        occupied.acquire();
    }

    /** Is asked about every object of a script that is examined, and outlasts the patience once. */
    @TestExtension
    public static final class SlowToExamine extends PickleFactory {
        final AtomicBoolean delay = new AtomicBoolean();

        @Override
        public Pickle writeReplace(Object object) {
            if (Hook.PREEMPTION.underWay() && delay.getAndSet(false)) {
                Uninterruptibles.sleepUninterruptibly(PATIENCE.plusSeconds(1));
            }
            return null;
        }
    }
}
