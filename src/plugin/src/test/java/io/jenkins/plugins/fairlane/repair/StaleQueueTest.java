package io.jenkins.plugins.fairlane.repair;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.Gates;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionListener;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/**
 * A crash leaves queue.xml as it was up to a minute before. These tests put such an older file back between two
 * sessions, which they can time exactly; {@code KillTest} really kills a controller.
 */
class StaleQueueTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    private String olderQueue;

    @Test
    void shouldNeitherRepeatNorFailBlocksThatHadStartedSinceTheQueueWasSaved() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            farm.agent("a1", 4, "", 10);
            farm.freestyle("busy", "", "load: 10");
            farm.block("running", "", "load: 7");
            farm.pipeline("ended", "node { gate 'ended' }; gate 'outside'");
            farm.block("heavy", "", "load: 7");
            saveQueue(rule);
            farm.finish("busy");
            farm.finish("ended");
            assertThat(farm.running()).containsOnlyKeys("running", "outside");
        });
        putBackOlderQueue();
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);

            assertThat(farm.running()).containsOnlyKeys("running", "outside");
            assertThat(farm.report().snapshot().running())
                    .extracting(run -> run.task().job() + " " + run.task().load())
                    .containsExactly("running 7");
            assertThat(farm.why("ended")).contains("left over from before a crash");

            assertAllSucceedOnce(farm, "busy", "running", "ended", "outside", "heavy");
        });
    }

    @Test
    void shouldQueueBlocksAgainWhoseQueueIdsOtherItemsHaveTaken() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            saveQueue(rule);
            farm.block("running", "", "");
            for (String priority : List.of("low", "normal", "high")) {
                farm.block(priority, "", "priority: '" + priority + "'");
            }
        });
        putBackOlderQueue();
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);

            assertThat(farm.report().snapshot().waiting())
                    .extracting(Task::job)
                    .containsExactlyInAnyOrder("low", "normal", "high");
            assertAllSucceedOnce(farm, "running", "high", "normal", "low");
        });
    }

    @Test
    void shouldStartABlockAnewWhoseProgramWasLastSavedWhileItWaited() throws Throwable {
        Path program = sessions.getHome().toPath().resolve("jobs/torn/builds/1/program.dat");
        AtomicReference<byte[]> olderProgram = new AtomicReference<>();
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            farm.freestyle("busy", "", "");
            farm.block("torn", "", "");
            saveQueue(rule);
            olderProgram.set(Files.readAllBytes(program));
            farm.finish("busy");
        });
        putBackOlderQueue();
        Files.write(program, olderProgram.get());
        Gates.reset();
        sessions.then(rule -> assertAllSucceedOnce(TestFarm.afterRestart(rule), "torn"));
    }

    /** Hands out the next queue ids before any step resumes, as a busy controller does. */
    @TestExtension("shouldQueueBlocksAgainWhoseQueueIdsOtherItemsHaveTaken")
    public static final class TakesIds extends FlowExecutionListener {
        @Override
        public void onResumed(FlowExecution execution) {
            FreeStyleProject filler = new FreeStyleProject(Jenkins.get(), "filler");
            for (int i = 0; i < 20; i++) {
                Queue.getInstance().cancel(Queue.getInstance().schedule(filler, 600));
            }
        }
    }

    private void saveQueue(JenkinsRule rule) throws IOException {
        rule.jenkins.getQueue().save();
        olderQueue = Files.readString(queueFile());
    }

    private void putBackOlderQueue() throws IOException {
        Files.writeString(queueFile(), olderQueue);
    }

    private Path queueFile() {
        return sessions.getHome().toPath().resolve("queue.xml");
    }

    private static void assertAllSucceedOnce(TestFarm farm, String... gates) throws Exception {
        farm.finishAll();
        Jenkins jenkins = farm.rule().jenkins;
        assertThat(farm.started()).containsExactlyInAnyOrder(gates).endsWith(gates[gates.length - 1]);
        assertThat(jenkins.getAllItems(WorkflowJob.class))
                .allSatisfy(job -> farm.rule().assertBuildStatusSuccess(job.getLastBuild()));
        farm.rule().waitUntilNoActivity();
        assertThat(Problems.get().getMessages()).isEmpty();
    }
}
