package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.Run;
import hudson.remoting.Callable;
import hudson.slaves.DumbSlave;
import hudson.tasks.Shell;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.ticket.Hindrance;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.pickles.Pickle;
import org.jenkinsci.plugins.workflow.pickles.PickleFactory;
import org.jenkinsci.remoting.CallableDecorator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestExtension;

/** A build that gives way ends no worse and runs again exactly once, beside the real plugins. Otherwise it runs on. */
class GuaranteeTest extends FarmTest {
    @Test
    void shouldSpareBlocksThatMilestonesTimeoutsOrLocksWouldHarm() throws Exception {
        Contest contest = Contest.on(farm, 1);
        Map<String, Hindrance> stories = Map.of(
                "node { milestone(1); gate 'work' }", Hindrance.MILESTONE,
                "node { stage('s') { milestone() }; gate 'work' }", Hindrance.MILESTONE,
                "milestone(1); node { gate 'work' }; milestone(2)", Hindrance.MILESTONE,
                "timeout(time: 1, unit: 'HOURS') { node { gate 'work' } }", Hindrance.TIMEOUT,
                "lock('R') { node { gate 'work' } }", Hindrance.LOCK);
        for (Map.Entry<String, Hindrance> story : stories.entrySet()) {
            WorkflowRun build = contest.victim(story.getKey());
            contest.urgentArrives();
            List<Hindrance> reported = farm.report().snapshot().running().stream()
                    .map(run -> farm.report()
                            .tickets()
                            .get(run.task().id())
                            .progress()
                            .hindrance())
                    .toList();
            contest.ends(build, Result.SUCCESS, "work", "urgent");
            assertThat(reported).containsExactly(story.getValue());
        }

        for (String harmless : List.of(
                "node { gate 'work'; milestone(1) }",
                "node { timeout(time: 1, unit: 'HOURS') { gate 'work' } }",
                "node { lock('R') { gate 'work' } }")) {
            WorkflowRun build = contest.victim(harmless);
            contest.urgentArrives();
            contest.ends(build, Result.SUCCESS, "work", "urgent", "work");
        }
    }

    @Test
    void shouldRepeatOnceBesideNaginatorAndLeaveItsCountOfRetriesAlone() throws Exception {
        Contest contest = Contest.on(farm, 1);
        FreeStyleProject job = farm.freestyleJob("work", "", Contest.OPTIONS);
        job.getPublishersList().add(OtherPlugins.retryOnce());
        job.scheduleBuild2(0);
        farm.settle();
        contest.urgentArrives();
        farm.finishAll();
        assertThat(job.getBuilds()).extracting(Run::getResult).containsExactly(Result.SUCCESS, Result.NOT_BUILT);

        job.scheduleBuild2(0);
        farm.settle();
        farm.fail("work");
        contest.urgentArrives();
        farm.finish("urgent");
        farm.fail("work");
        assertThat(farm.running()).as("its one retry is used up").isEmpty();
        assertThat(job.getBuilds().limit(3))
                .extracting(Run::getResult)
                .containsExactly(Result.FAILURE, Result.NOT_BUILT, Result.FAILURE);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void shouldRepeatABuildThatIsStoppedAsItLaunchesAProcess() throws Exception {
        farm.policy(Contest.POLICY);
        SlowFirstLaunch launch = new SlowFirstLaunch();
        DumbSlave agent =
                new DumbSlave("a1", new File(jenkins.getRootDir(), "a1").getPath(), new InProcessLauncher(launch));
        jenkins.addNode(agent);
        agent.toComputer().connect(false).get();
        FreeStyleProject job = farm.freestyleJob("shell", "", Contest.OPTIONS);
        job.getBuildersList().replaceBy(List.of(new Shell("true"), new GateBuilder("next")));
        FreeStyleBuild stopped = job.scheduleBuild2(0).waitForStart();
        launch.begun.await();

        farm.freestyle("urgent", "", "priority: urgent");
        farm.finishAll();

        assertThat(JenkinsRule.getLog(stopped)).contains("InterruptedIOException", "Queued again");
        assertThat(job.getBuilds()).extracting(Run::getResult).containsExactly(Result.SUCCESS, Result.NOT_BUILT);
        assertThat(farm.started()).containsExactly("urgent", "next");
    }

    @Test
    void shouldStopAllOfSeveralVictimsOrNone() throws Exception {
        Contest contest = Contest.on(farm, 4);
        WorkflowRun pair = contest.victim(TestFarm.parallel("shard", 2));
        WorkflowRun single = farm.block("single", "", Contest.OPTIONS);
        FreeStyleProject freestyle = farm.freestyleJob("freestyle", "", Contest.OPTIONS);
        freestyle.scheduleBuild2(0);
        farm.settle();

        // The last to be asked turns unstoppable only once the others have been examined.
        ExtensionList.lookupSingleton(WhileExamined.class)
                .action
                .set(() -> freestyle.getLastBuild().setResult(Result.UNSTABLE));
        farm.freestyle("whole", "", "priority: urgent, exclusive: true");
        assertThat(farm.running()).containsOnlyKeys("shard1", "shard2", "single", "freestyle");

        farm.finish("freestyle");
        assertThat(farm.running()).containsOnlyKeys("whole");
        farm.finishAll();
        assertThat(List.of(pair, single)).extracting(Run::getResult).containsOnly(Result.SUCCESS);
        assertThat(farm.started()).hasSize(8);
    }

    /** Keeps the agent from answering the first request to launch a process, until it is called off. */
    private static final class SlowFirstLaunch extends CallableDecorator {
        final CountDownLatch begun = new CountDownLatch(1);

        @Override
        public <V, T extends Throwable> Callable<V, T> userRequest(Callable<V, T> request, Callable<V, T> stem) {
            if (request.getClass().getName().endsWith("RemoteLaunchCallable") && begun.getCount() > 0) {
                begun.countDown();
                while (!Thread.currentThread().isInterrupted()) {
                    LockSupport.park();
                }
            }
            return stem;
        }
    }

    /** Is asked about every object of a script that is examined. */
    @TestExtension
    public static final class WhileExamined extends PickleFactory {
        final AtomicReference<Runnable> action = new AtomicReference<>();

        @Override
        public Pickle writeReplace(Object object) {
            if (Hook.PREEMPTION.underWay()) {
                Optional.ofNullable(action.getAndSet(null)).ifPresent(Runnable::run);
            }
            return null;
        }
    }
}
