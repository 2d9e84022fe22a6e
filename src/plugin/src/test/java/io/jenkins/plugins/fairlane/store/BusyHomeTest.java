package io.jenkins.plugins.fairlane.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import hudson.ExtensionList;
import hudson.diagnosis.OldDataMonitor;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.queue.QueueListener;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.Nomination;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.hold.HoldStore;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlock;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlocks;
import io.jenkins.plugins.fairlane.status.BuildWaits;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.apache.commons.io.FileUtils;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.jenkinsci.plugins.workflow.support.steps.input.InputStepExecution;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.TestExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Opens a home that {@link HomeSample} wrote with builds queued, promoted, on pods, holding resources and giving way. */
class BusyHomeTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    /** @param stoppedAfter the seconds that had passed on the farm when the sample was written */
    @ParameterizedTest
    @CsvSource({"v2/busy-home, 60, false", "v4/home, 90, true"})
    void shouldFinishEveryBuildWithinItsLimits(String sample, double stoppedAfter, boolean withSizesAndWaits)
            throws Throwable {
        restore(Stored.path("../" + sample), sessions.getHome().toPath());
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.advance(stoppedAfter);
            shouldBeAsItWasLeft(farm.report().snapshot());

            for (List<InputStepExecution> inputs = inputs(); !inputs.isEmpty(); inputs = inputs()) {
                inputs.get(0).proceed(Map.of());
                farm.settle();
            }

            assertThat(rule.jenkins.getQueue().getItems()).isEmpty();
            List<Run<?, ?>> builds = new ArrayList<>();
            for (Job<?, ?> job : rule.jenkins.getAllItems(Job.class)) {
                job.getBuilds().forEach(builds::add);
            }
            assertThat(builds)
                    .hasSize(17)
                    .noneMatch(Run::isBuilding)
                    .filteredOn(build -> build.getResult() != Result.SUCCESS)
                    .extracting(Run::getExternalizableId)
                    .as("the build that gave way")
                    .containsExactly("web/nightly#1");
            shouldHaveKeptOrderAndLimits(ExtensionList.lookupSingleton(Starts.class));
            rule.assertLogContains("Running on rented-k8s-3", Run.fromExternalizableId("pods/c#1"));
            if (withSizesAndWaits) {
                shouldHaveKeptSizesAndWaits();
            }
            assertThat(ExtensionList.lookupSingleton(OldDataMonitor.class)
                            .getData()
                            .entrySet())
                    .map(entry -> entry.getKey() + ": " + entry.getValue() + entry.getValue().extra)
                    .as("what could not be read")
                    .isEmpty();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    /** The agents' folders were in the home, and move with it. */
    private static void restore(Path sample, Path home) throws IOException {
        FileUtils.copyDirectory(sample.toFile(), home.toFile());
        for (File agent : home.resolve("nodes").toFile().listFiles()) {
            Path file = agent.toPath().resolve("config.xml");
            Files.writeString(
                    file,
                    Files.readString(file)
                            .replaceFirst("/tmp/jenkins/[^/]+", "HOME")
                            .replace(">HOME/", ">" + home + "/"));
        }
    }

    private static void shouldBeAsItWasLeft(Snapshot snapshot) {
        assertThat(snapshot.running())
                .extracting(run -> run.task().job(), run -> run.task().load())
                .containsExactlyInAnyOrder(
                        tuple("web/victim", 3),
                        tuple("lab/holder", 1),
                        tuple("lab/holder", 1),
                        tuple("data/first", 2),
                        tuple("web/deploy", 1),
                        tuple("pods/a", 2),
                        tuple("pods/b", 2));
        assertThat(snapshot.waiting())
                .extracting(Task::job, task -> task.spec().priority(), Task::load, Task::preemptions, Task::promoted)
                .containsExactlyInAnyOrder(
                        tuple("web/nightly", 5, 1, 1, false),
                        tuple("web/release", 1, 4, 0, false),
                        tuple("web/child", 2, 1, 0, false),
                        tuple("lab/high", 2, 1, 0, false),
                        tuple("lab/promoted", 5, 1, 0, true),
                        tuple("data/second", 3, 2, 0, false),
                        tuple("web/deploy", 3, 1, 0, false),
                        tuple("pods/c", 3, 2, 0, false));
        assertThat(Scheduler.get().freeze().memory().get().nominations().values())
                .flatExtracting(Nomination::victims)
                .contains("web/victim#1/7");
    }

    private static void shouldHaveKeptSizesAndWaits() {
        Run<?, ?> done = Run.fromExternalizableId("web/done#1");
        assertThat(MeasuredBlocks.of(done).blocks())
                .extracting(MeasuredBlock::peakMemoryMb)
                .containsExactly(2048);
        assertThat(Scheduler.get().freeze().memory().get().sizes()).containsKey("web/done");
        assertThat(HoldStore.get().all()).extracting(Hold::reason).containsExactly("Upgrade");
        assertThat(reasonsOf("web/done#1")).anyMatch(reason -> reason.contains("is draining agents"));
        assertThat(reasonsOf("data/second#1"))
                .as("a wait across the restart")
                .first()
                .asString()
                .contains("team data's cap of 1");
    }

    private static Set<String> reasonsOf(String build) {
        return BuildWaits.of(Run.fromExternalizableId(build))
                .waits()
                .get(0)
                .reasons()
                .keySet();
    }

    private static void shouldHaveKeptOrderAndLimits(Starts starts) {
        assertThat(starts.order)
                .containsSubsequence("lab/promoted", "lab/high")
                .containsSubsequence("web/release", "web/child", "web/victim", "web/nightly");
        assertThat(starts.together).allSatisfy(jobs -> {
            assertThat(jobs.stream().filter(job -> job.startsWith("lab/")).distinct())
                    .as("holders of the rig")
                    .hasSizeLessThan(2);
            assertThat(jobs.stream().filter(job -> job.startsWith("data/")))
                    .as("maxExecutors")
                    .hasSizeLessThan(2);
            assertThat(jobs.stream().filter("web/deploy"::equals))
                    .as("maxBuilds")
                    .hasSizeLessThan(2);
            assertThat(jobs.stream().filter(job -> job.startsWith("pods/")))
                    .as("totalLoad")
                    .hasSizeLessThan(3);
            Map<String, Integer> loads = Map.of("web/release", 4, "web/victim", 3, "web/child", 1, "web/nightly", 1);
            assertThat(jobs.stream().mapToInt(job -> loads.getOrDefault(job, 0)).sum())
                    .as("maxLoad")
                    .isLessThanOrEqualTo(4);
        });
    }

    private static List<InputStepExecution> inputs() throws Exception {
        List<InputStepExecution> inputs = new ArrayList<>();
        for (WorkflowJob job : Jenkins.get().getAllItems(WorkflowJob.class)) {
            for (WorkflowRun build : job.getBuilds()) {
                InputAction action = build.getAction(InputAction.class);
                inputs.addAll(action == null ? List.of() : action.getExecutions());
            }
        }
        return inputs;
    }

    /** Notes each start, and the jobs that hold executors at that moment. */
    @TestExtension
    public static final class Starts extends QueueListener {
        private final List<String> order = new CopyOnWriteArrayList<>();
        private final List<List<String>> together = new CopyOnWriteArrayList<>();

        @Override
        public void onLeaveBuildable(Queue.BuildableItem item) {
            List<Queue.BuildableItem> running = Stream.of(Jenkins.get().getComputers())
                    .flatMap(computer -> computer.getExecutors().stream())
                    .map(executor -> executor.getCurrentWorkUnit())
                    .filter(Objects::nonNull)
                    .map(unit -> unit.context.item)
                    .toList();
            if (running.contains(item)) {
                order.add(jobOf(item));
                together.add(running.stream().map(Starts::jobOf).toList());
            }
        }

        private static String jobOf(Queue.Item item) {
            return ((Item) item.task.getOwnerTask()).getFullName();
        }
    }

    /** Defines the cloud before jobs load, as JCasC would, and sets the clock that the sample was written by. */
    @TestExtension
    public static final class StartUp {
        @Initializer(after = InitMilestone.SYSTEM_CONFIG_LOADED, before = InitMilestone.SYSTEM_CONFIG_ADAPTED)
        public static void configure() {
            if (!ExtensionList.lookup(StartUp.class).isEmpty()) {
                TestClock.follow(() -> TestClock.START);
                Jenkins.get().clouds.add(new TestCloud("k8s", "pod").cap(3));
            }
        }
    }
}
