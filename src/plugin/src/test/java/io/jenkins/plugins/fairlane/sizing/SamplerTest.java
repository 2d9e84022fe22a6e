package io.jenkins.plugins.fairlane.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.matrix.AxisList;
import hudson.matrix.MatrixBuild;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Node;
import hudson.model.Run;
import hudson.tasks.Shell;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.history.SizeHistory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.fleet.Measuring;
import io.jenkins.plugins.fairlane.fleet.Readings;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.recording.RecordedScenario;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.sizing.agent.Reading;
import io.jenkins.plugins.fairlane.testing.ChangedAnswers;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Load;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Real processes on agents that are called over real remoting. */
@EnabledOnOs(OS.LINUX)
class SamplerTest extends FarmTest {
    /** Two at a time, each for some milliseconds. The shell then prints its own CPU time and its children's. */
    private static final String COMPILE = """
            set +x
            unit() { sh -c 'i=0; while [ $i -lt 5000 ]; do i=$((i+1)); done'; }
            n=0; while [ $n -lt 40 ]; do unit & unit; wait; n=$((n+1)); done
            times
            """;

    @Test
    void shouldMeasureWhatTheProcessesReportOfThemselves() throws Exception {
        farm.agent("a1", 2, "");
        // It is gone before its task ends, so the last scan cannot find it.
        String link = "set +x; " + Load.command(300, 3) + "; times";
        FreeStyleProject job = farm.job(FreeStyleProject.class, "freestyle");
        job.getBuildersList().addAll(List.of(new Shell(link), new Shell(COMPILE), new Shell(COMPILE)));
        Future<FreeStyleBuild> freestyle = job.scheduleBuild2(0);
        Future<WorkflowRun> pipeline = farm.pipelineJob(
                        "pipeline",
                        "stage('Build') { node { %s; %s; %1$s } }"
                                .formatted(sh(COMPILE), sh(link.replace(" 300 ", " 200 "))))
                .scheduleBuild2(0);

        for (Run<?, ?> build :
                List.of(rule.assertBuildStatusSuccess(freestyle), rule.assertBuildStatusSuccess(pipeline))) {
            assertThat(MeasuredBlocks.of(build).blocks()).hasSize(1);
            MeasuredBlock block = MeasuredBlocks.of(build).blocks().get(0);
            double cpuSeconds = Pattern.compile("(\\d+)m(\\d+[.,]\\d+)s")
                    .matcher(rule.getLog(build))
                    .results()
                    .mapToDouble(time -> 60 * Integer.parseInt(time.group(1))
                            + Double.parseDouble(time.group(2).replace(',', '.')))
                    .sum();
            System.out.printf(
                    "%s: %d MB of %s, %.2f s of %.2f%n",
                    build, block.peakMemoryMb(), peaksIn(build), block.cpuSeconds(), cpuSeconds);
            assertThat(block.peakMemoryMb()).isCloseTo(peaksIn(build).get(0), withinPercentage(10));
            assertThat(block.cpuSeconds()).isCloseTo(cpuSeconds, withinPercentage(15));
            assertThat(block).extracting("agent", "whole", "killed").containsExactly("a1", true, false);
            assertThat(block.series().stream()
                            .mapToInt(MeasuredBlock.Point::memoryMb)
                            .max())
                    .hasValue(block.peakMemoryMb());
            Path file = build.getRootDir().toPath().resolve("build.xml");
            Patience.await("the build to be saved", () -> Files.readString(file).contains("<peakMemoryMb>"));

            farm.settle();
            assertThat(RecordedScenario.of(Recorder.get().kept(), 10, Set.of()).tasks())
                    .as("what What if replays")
                    .filteredOn(task -> task.job().equals(build.getParent().getName()))
                    .singleElement()
                    .satisfies(task -> {
                        assertThat(task.used().memoryMb()).isEqualTo(block.peakMemoryMb());
                        assertThat(task.used().cpus()).isCloseTo(block.cpus(), withinPercentage(10));
                    });
        }
    }

    @Test
    void shouldKeepNestedBlocksAndConfigurationsApartOnAgentsOfOneMachine() throws Exception {
        farm.agents(2, 2, "");
        MatrixProject matrix = farm.job(MatrixProject.class, "matrix");
        matrix.setAxes(new AxisList(new TextAxis("MB", "60", "120")));
        matrix.getBuildersList().add(new Shell(Load.command(777, 3).replace("777", "$MB")));
        Future<MatrixBuild> configurations = matrix.scheduleBuild2(0);
        for (Run<?, ?> run : rule.assertBuildStatusSuccess(configurations).getRuns()) {
            assertThat(MeasuredBlocks.of(run).blocks().get(0).peakMemoryMb())
                    .isCloseTo(peaksIn(run).get(0), withinPercentage(10));
        }

        WorkflowRun nested = farm.pipeline(
                "nested",
                "node('a1') { %s; node('a1') { %s; gate 'inner' } }"
                        .formatted(sh(Load.leftRunning(60)), sh(Load.leftRunning(180))));
        List<Integer> peaks = peaksIn(nested);
        Patience.await(
                "the engine to see both",
                () -> sample().get("a1").tasks().values().stream()
                                .filter(used -> used.memoryMb() > 60)
                                .count()
                        == 2);
        assertThat(sample().get("a2").tasks()).isEmpty();
        Fleet fleet = farm.report().snapshot().fleet();
        assertThat(fleet.host("a1").machineId())
                .isNotNull()
                .isEqualTo(fleet.host("a2").machineId());
        assertThat(sample().get("a1").availableMemoryMb())
                .isBetween(1, fleet.host("a1").size().memoryMb());
        assertThat(farm.report().snapshot().fleet()).as("after more samples").isSameAs(fleet);
        farm.finish("inner");

        List<MeasuredBlock> blocks = MeasuredBlocks.of(nested).blocks();
        assertThat(blocks).extracting(MeasuredBlock::name).containsExactly("node", "");
        assertThat(blocks.get(0).peakMemoryMb()).isCloseTo(peaks.get(1), withinPercentage(10));
        assertThat(blocks.get(1).peakMemoryMb()).isCloseTo(peaks.get(0), withinPercentage(10));
    }

    @Test
    void shouldCountABlockAsSeenInPartWhoseStepsAreLaunchedElsewhere() throws Exception {
        farm.agent("a1", 1, "");
        WorkflowJob job = farm.job(WorkflowJob.class, "contained");
        job.setDefinition(new CpsFlowDefinition(
                "node { %s; withContext(new %s()) { echo 'inside' } }"
                        .formatted(sh(Load.leftRunning(80)), Elsewhere.class.getName()),
                false));

        WorkflowRun build = rule.buildAndAssertSuccess(job);
        farm.settle();

        assertThat(MeasuredBlocks.of(build).blocks()).singleElement().matches(block -> !block.whole());
        assertThat(Scheduler.get().freeze().memory().get().sizes().get("contained"))
                .extracting(SavedMemory.Sizes::source)
                .containsExactly(SizeHistory.Source.PARTS);
    }

    /** A real kill needs privilege, so the agent's answer is changed to what ProcessTableTest shows it to be then. */
    @Test
    void shouldCallItAKillOnlyIfTheTaskLostAProcessAndThenFailed() throws Exception {
        AtomicBoolean kill = new AtomicBoolean();
        ChangedAnswers.agent(farm, "a1", reading -> {
            Map<String, Reading.OfTask> tasks = new HashMap<>();
            reading.tasks()
                    .forEach((mark, task) ->
                            tasks.put(mark, new Reading.OfTask(task.seconds(), 1, 1, 0, 500, kill.get(), List.of())));
            return new Reading(1, new Reading.OfMachine("m", 4, 4000, 4000), tasks);
        });
        String line = "[Fairlane] Killed for memory: the kernel ended one of this task's processes. "
                + "The task's measured peak was 500 MB, and a1 has 4000 MB. Its next run books %d MB.";

        WorkflowRun ordinary = farm.block("ordinary", "", "");
        farm.fail("ordinary");
        kill.set(true);
        WorkflowRun survived = farm.block("pipeline", "", "");
        farm.finish("pipeline");
        WorkflowRun killed = farm.block("pipeline", "", "");
        farm.fail("pipeline");
        Future<FreeStyleBuild> freestyle = farm.freestyle("freestyle", "", "");
        farm.fail("freestyle");

        for (Run<?, ?> build : List.of(ordinary, survived)) {
            rule.assertLogNotContains("Killed", build);
            assertThat(MeasuredBlocks.of(build).blocks().get(0).killed()).isFalse();
        }
        rule.assertLogContains(line.formatted(720), killed);
        rule.assertLogContains(line.formatted(600), freestyle.get());
        assertThat(MeasuredBlocks.of(killed).blocks().get(0).killed()).isTrue();
        assertThat(List.of(ordinary, survived, killed))
                .extracting(build -> Ticket.of(build.getExecution().getNode("5")))
                .extracting(ticket -> ticket.state().assignment().outcome)
                .containsExactly(Outcome.FAILED, Outcome.DONE, Outcome.KILLED);
        assertThat(freestyle.get().getAction(Ticket.class).state().assignment().outcome)
                .isEqualTo(Outcome.KILLED);

        farm.block("pipeline", "", "");
        farm.block("large", "a1", "memoryMb: 3280");
        assertThat(farm.running()).as("the kill has raised it once").containsKey("large");
    }

    @Test
    void shouldMeasureNothingWhereItIsOffAndSayWhyAnAgentIsNotMeasured() throws Exception {
        AtomicInteger asked = new AtomicInteger();
        farm.policy("pools: [{name: plain, labels: unmeasured, sizing: 'off'}]");
        ChangedAnswers.agent(farm, "unmeasured", reading -> {
            asked.incrementAndGet();
            return reading;
        });
        ChangedAnswers.agent(farm, "mac", reading -> new Reading(3, null, Map.of()));
        ChangedAnswers.agent(
                farm, "wrong", reading -> new Reading(1, new Reading.OfMachine("m", Double.NaN, -5, 0), Map.of()));
        farm.agent("linux", 1, "");
        farm.freestyle("job", "unmeasured", "");
        farm.finishAll();

        assertThat(sample()).containsOnlyKeys("linux");
        assertThat(sample().get("linux").idleCpus())
                .as("while no pool chooses by them")
                .isNaN();
        assertThat(asked).hasValue(0);
        assertThat(List.of("unmeasured", "mac", "wrong", "linux"))
                .extracting(Readings.get()::measuring)
                .containsExactly(Measuring.OFF, Measuring.OTHER_SYSTEM, Measuring.NO_ANSWER, Measuring.MEASURED);

        farm.policy("{sizing: 'off', machineMethod: cpu}");
        assertThat(sample()).containsOnlyKeys("unmeasured", "mac", "linux");
        assertThat(sample().values()).allMatch(sample -> sample.availableMemoryMb() < 0);
        assertThat(sample().get("mac").idleCpus()).isEqualTo(3);
        assertThat(farm.report().snapshot().fleet().hosts())
                .allMatch(host -> host.size().isNone());

        farm.policy("{mode: 'off', machineMethod: cpu}");
        asked.set(0);
        Sampler.get().sampleAll();
        farm.settle();
        assertThat(asked).hasValue(0);
        assertThat(Readings.get().measuring("linux")).isEqualTo(Measuring.OFF);
    }

    @Test
    void shouldGoOnWithoutAnAgentThatHangsAndAskItNoMore() throws Exception {
        Semaphore asked = new Semaphore(0);
        Semaphore release = new Semaphore(0);
        try {
            farm.policy("machineMethod: cpu");
            ChangedAnswers.agent(farm, "a1", reading -> {
                asked.release();
                release.acquireUninterruptibly();
                return reading;
            });
            farm.agent("a2", 1, "");
            // The first reading of a JVM may have no figure yet.
            Patience.await("idle CPUs", () -> sample().get("a2").idleCpus() >= 0);
            farm.freestyle("job", "", "");
            WorkflowRun there = farm.block("there", "a1", "");
            farm.finish("there");

            rule.assertBuildStatusSuccess(there);
            assertThat(farm.running()).containsEntry("job", "a2");
            assertThat(sample()).containsOnlyKeys("a2");
            assertThat(asked.availablePermits()).as("calls to it").isOne();
            assertThat(Readings.get().measuring("a1")).isEqualTo(Measuring.NO_ANSWER);
            assertThat(Readings.get().samples(SchedulerClock.get().now() + 61))
                    .as("old samples")
                    .isEmpty();
        } finally {
            release.release(1000);
        }
        Patience.await("it to be measured again", () -> sample().containsKey("a1"));
    }

    /** What the pass after a period's calls sees. */
    private Map<String, AgentSample> sample() throws Exception {
        ChangedAnswers.sample(farm);
        return farm.report().snapshot().samples();
    }

    private static String sh(String script) {
        return "sh '''" + script + " '''";
    }

    /** In MB, as each {@link Load} has printed its own. */
    private List<Integer> peaksIn(Run<?, ?> build) throws IOException {
        return Pattern.compile("(?m)^VmHWM:\\s+(\\d+) kB")
                .matcher(rule.getLog(build))
                .results()
                .map(peak -> Integer.parseInt(peak.group(1)) / 1024)
                .toList();
    }

    public static final class Elsewhere extends LauncherDecorator implements Serializable {
        private static final long serialVersionUID = 1L;

        @Override
        public Launcher decorate(Launcher launcher, Node node) {
            return launcher;
        }
    }
}
