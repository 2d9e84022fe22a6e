package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Executor;
import hudson.model.FreeStyleProject;
import hudson.slaves.DumbSlave;
import hudson.tasks.Shell;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.fleet.Readings;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Load;
import io.jenkins.plugins.fairlane.testing.Patience;
import java.io.File;
import java.io.IOException;
import java.io.Serial;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.security.MasterToSlaveCallable;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** The row sampling of bin/benchmark: the CPU time of an agent's own JVM while it measures, and while it does not. */
@WithJenkins
class SamplingBenchmark {
    private static final int TASKS = 16;
    private static final int TASK_MB = 500;
    private static final int THREADS = 50;
    private static final double MOST_PERCENT = 1;
    private static final Duration WARM_UP = Duration.ofSeconds(150);
    private static final Duration ROUND = Duration.ofSeconds(40);

    /** A build tool, and beside it two shells whose children come and go. */
    private static final String SCRIPT =
            "set +x; for loop in 1 2; do (while sleep 0.5; do :; done) & done; " + Load.command(TASK_MB, 900, THREADS);

    @Test
    void shouldCostAnAgentUnderOnePercentOfACore(JenkinsRule rule) throws Exception {
        rule.jenkins.setNumExecutors(0);
        DumbSlave agent = rule.createSlave();
        agent.setNumExecutors(TASKS);
        rule.jenkins.setNodes(rule.jenkins.getNodes());
        rule.waitOnline(agent);
        Logger.getLogger("").setLevel(Level.WARNING);
        ProcessHandle jvm = ProcessHandle.of(agent.getChannel().call(new Pid())).orElseThrow();
        try {
            for (int task = 0; task < TASKS; task++) {
                FreeStyleProject job = rule.createFreeStyleProject();
                job.getBuildersList().add(new Shell(SCRIPT));
                job.scheduleBuild2(0).waitForStart();
            }
            Patience.await("all to be measured", () -> measured(agent) == TASKS);
            double first = percentOfACore(jvm, WARM_UP);
            double on = percentOfACore(jvm, ROUND);
            assertThat(measured(agent)).isEqualTo(TASKS);
            FairlaneSettings.get().apply(Map.of("sizing", "off"));
            Patience.await("none to be measured", () -> measured(agent) == 0);
            double off = percentOfACore(jvm, ROUND);

            QueueBenchmark.print(String.format(
                    Locale.ROOT,
                    "sampling: %d tasks of %d MB, %d threads and 6 processes each. The agent's JVM takes %.2f%% of a core, %.2f%% while it warms up, and %.2f%% with sizing off. Measuring costs %.2f%% (under %.0f): %s.",
                    TASKS,
                    TASK_MB,
                    THREADS,
                    on,
                    first,
                    off,
                    on - off,
                    MOST_PERCENT,
                    on - off < MOST_PERCENT ? "holds" : "MISSED"));
            assertThat(Problems.get().getMessages()).isEmpty();
            assertThat(on - off).isLessThan(MOST_PERCENT);
        } finally {
            agent.toComputer().getExecutors().stream().filter(Executor::isBusy).forEach(Executor::interrupt);
            rule.waitUntilNoActivity();
        }
    }

    private static long measured(DumbSlave agent) {
        return Readings.get()
                .samples(SchedulerClock.get().now())
                .getOrDefault(agent.getNodeName(), AgentSample.NONE)
                .tasks()
                .values()
                .stream()
                .filter(used -> used.memoryMb() >= TASK_MB)
                .count();
    }

    private static double percentOfACore(ProcessHandle jvm, Duration period) throws Exception {
        Map<String, Long> threadsBefore = millisByThread(jvm);
        Duration before = jvm.info().totalCpuDuration().orElseThrow();
        long began = System.nanoTime();
        Thread.sleep(period.toMillis());
        Duration used = jvm.info().totalCpuDuration().orElseThrow().minus(before);
        Map<String, Long> threads = millisByThread(jvm);
        threads.replaceAll((name, millis) -> millis - threadsBefore.getOrDefault(name, 0L));
        threads.values().removeIf(millis -> millis < 10);
        QueueBenchmark.print(
                "sampling: %d ms in %d s, of which %s".formatted(used.toMillis(), period.toSeconds(), threads));
        return 100.0 * used.toNanos() / (System.nanoTime() - began);
    }

    /** By the first word of their names, which tells measuring from compiling. */
    private static Map<String, Long> millisByThread(ProcessHandle jvm) {
        Map<String, Long> millis = new TreeMap<>();
        for (File thread : new File("/proc/" + jvm.pid() + "/task").listFiles()) {
            try {
                String name = Files.readString(thread.toPath().resolve("comm")).split("[\\s#-]")[0];
                String nanos =
                        Files.readString(thread.toPath().resolve("schedstat")).split(" ")[0];
                millis.merge(name, Long.parseLong(nanos) / 1_000_000, Long::sum);
            } catch (IOException ended) {
                millis.putIfAbsent("ended", 0L);
            }
        }
        return millis;
    }

    private static final class Pid extends MasterToSlaveCallable<Long, RuntimeException> {
        @Serial
        private static final long serialVersionUID = 1L;

        @Override
        public Long call() {
            return ProcessHandle.current().pid();
        }
    }
}
