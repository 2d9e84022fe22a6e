package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import hudson.ExtensionList;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class RestartTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldResumeWithOptionsOrderUsageAndHistory() throws Throwable {
        AtomicReference<SavedMemory> learned = new AtomicReference<>();
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).policy("teams: [{name: capped, jobs: 'a/**, b/**', maxExecutors: 1}]");
            farm.agent("a1", 6, "", 10);
            farm.freestyle("heavy/past", "", "");
            farm.advance(500);
            farm.finish("heavy/past");
            farm.block("a/running", "", "load: 7");
            farm.block("b/main", "", "priority: 'low'");
            farm.block("a/main", "", "priority: 'high'");
            farm.freestyle("heavy/next", "", "load: 9");
            farm.block("calm/next", "", "load: 9");
            assertThat(farm.running()).containsOnlyKeys("a/running");
            learned.set(Scheduler.get().freeze().memory().get());
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(farm.running()).containsOnlyKeys("a/running");
            assertThat(farm.report().snapshot().running())
                    .extracting(run -> run.task().load(), Running::started)
                    .containsExactly(tuple(7, TestClock.START + 500));
            SavedMemory restored = Scheduler.get().freeze().memory().get();
            assertThat(restored.jobs()).isEqualTo(learned.get().jobs()).isNotEmpty();
            assertThat(restored.agents().get("a1").useByTeam())
                    .isEqualTo(learned.get().agents().get("a1").useByTeam());
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.advance(100);
            farm.finish("a/running");
            assertThat(farm.running()).containsOnlyKeys("a/main", "calm/next");

            farm.finishAll();
            assertThat(farm.started()).hasSize(6);
            assertThat(rule.jenkins
                            .getItemByFullName("a/running", WorkflowJob.class)
                            .getLastBuild()
                            .getResult())
                    .isEqualTo(Result.SUCCESS);
            assertThat(Scheduler.get().freeze().memory().get().jobs())
                    .filteredOn(job -> "a/running".equals(job.name()))
                    .flatExtracting(SavedMemory.Job::blocks)
                    .flatExtracting(SavedMemory.Block::latest)
                    .containsExactly(100f);
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    @Test
    void shouldHoldACapInEveryPassOfARestart() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).policy("teams: [{name: capped, jobs: '**', maxExecutors: 6}]");
            farm.agents(3, 6, "linux");
            for (int build = 0; build < 6; build++) {
                farm.branches("job" + build, build + "-", 4, "");
            }
            assertThat(farm.running()).hasSize(6);
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);

            assertThat(farm.started()).hasSize(6);
            assertThat(farm.report().snapshot().waiting()).hasSize(18);
            assertThat(ExtensionList.lookupSingleton(MostRunning.class).most).hasValue(6);
            assertThat(ExtensionList.lookupSingleton(MostRunning.class).reports)
                    .as("each pass still finds its tickets, though recovery has changed their ids")
                    .allSatisfy(report -> assertThat(report.snapshot().running())
                            .allMatch(run -> report.tickets().get(run.task().id()) != null));
            assertThat(Problems.get().fallbacks()).isZero();
            farm.abortAll();
        });
    }

    @Test
    void shouldLoadEachBuildOnce() throws Throwable {
        int builds = 30;
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            for (int build = 0; build < builds; build++) {
                farm.pipelineJob("job" + build, TestFarm.parallel(build + "-", 4))
                        .scheduleBuild2(0)
                        .waitForStart();
            }
            farm.settle();
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);

            assertThat(farm.report().snapshot().waiting()).hasSize(4 * builds);
            assertThat(rule.jenkins.getAllItems(WorkflowJob.class))
                    .allSatisfy(job ->
                            assertThat(JenkinsRule.getLog(job.getLastBuild())).containsOnlyOnce("Resuming build"));
        });
    }

    @Test
    void shouldLeaveOutAStoredOptionThatItDoesNotKnowAndSaySo() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).policy("teams: [{name: capped, jobs: '**', maxExecutors: 1}]");
            farm.agents(1, 3, "");
            farm.block("running", "", "");
            farm.freestyle("plain", "", "");
            farm.freestyle("newer", "", "priority: high, minAgents: 2");
        });
        Path queue = sessions.getHome().toPath().resolve("queue.xml");
        Files.writeString(queue, Files.readString(queue).replace("minAgents", "futureOption"));
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(farm.running()).containsOnlyKeys("running");
            assertThat(Problems.get().fallbacks()).isZero();
            assertThat(Problems.get().getMessages()).singleElement().asString().contains("newer", "futureOption");

            farm.finish("running");
            assertThat(farm.running()).as("by the option that it does know").containsOnlyKeys("newer");
            farm.finishAll();
        });
    }

    /** The most tasks that any pass has seen running, or has added to them. */
    @TestExtension("shouldHoldACapInEveryPassOfARestart")
    public static final class MostRunning implements ScheduleListener {
        final AtomicInteger most = new AtomicInteger();
        final List<PassReport> reports = new CopyOnWriteArrayList<>();

        @Override
        public void passed(PassReport report) {
            reports.add(report);
            most.accumulateAndGet(
                    report.snapshot().running().size() + report.plan().starts().size(), Math::max);
        }
    }

    @Test
    void shouldStartAndScheduleWithADamagedHistoryFile() throws Throwable {
        Path file = sessions.getHome().toPath().resolve(HistoryFile.NAME);
        Files.writeString(file, "{\"version\": 1, \"memory\": {\"jobs\": [{\"na");
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            farm.freestyle("job", "", "");
            farm.finish("job");

            assertThat(Problems.get().getMessages()).singleElement().asString().contains("is damaged", "set aside");
        });
        assertThat(Files.readString(file)).contains("\"job\"");
    }
}
