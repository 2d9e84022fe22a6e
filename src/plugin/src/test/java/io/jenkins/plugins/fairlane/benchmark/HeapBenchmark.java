package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import java.util.List;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** The row heap of bin/benchmark. It has a Jenkins of its own, since Fairlane would remember the other rows' runs. */
@WithJenkins
class HeapBenchmark {
    private static final int JOBS = 10_000;
    private static final int AGENTS = 1_000;
    private static final int EXECUTORS = AGENTS * Agents.EXECUTORS;
    private static final int MEGABYTES_ALLOWED = 20;

    /** Every job has run once, has a size, and has another task running or waiting. */
    @Test
    void shouldStayWithinItsLimit(JenkinsRule rule) throws Exception {
        Logger.getLogger("").setLevel(Level.WARNING);
        rule.jenkins.setNumExecutors(0);
        Queue queue = rule.jenkins.getQueue();
        new Switchboard().select(Contender.FAIRLANE);
        Agents agents = new Agents();
        List<FreeStyleProject> jobs = new Jobs().ordinary(JOBS);
        agents.provide(AGENTS, Agents.EXECUTORS);
        for (int from = 0; from < JOBS; from += AGENTS) {
            new Batch(AGENTS, jobs.subList(from, from + AGENTS), "any")
                    .submit()
                    .awaitAllRunning()
                    .finish();
        }
        agents.provide(AGENTS, Agents.EXECUTORS);
        Batch load = new Batch(JOBS, jobs, "any").submit();
        Agents.await("the farm is full", () -> load.unstarted() == JOBS - EXECUTORS);
        queue.scheduleMaintenance().get();
        teachSizes(Scheduler.get().report().snapshot());
        // The page's status, and what each task's log has been told, count too.
        StatusUpdater.get().refresh();

        double megabytes = Queue.withLock(() -> {
            queue.maintain();
            checkThatAllIsKnown();
            double retained = RetainedHeap.megabytes();
            queue.clear();
            return retained;
        });
        load.finish();

        QueueBenchmark.print(String.format(
                Locale.ROOT,
                "heap: %.1f MB with 10,000 jobs and 1,000 agents (under %d): %s",
                megabytes,
                MEGABYTES_ALLOWED,
                megabytes < MEGABYTES_ALLOWED ? "holds" : "MISSED"));
        assertThat(megabytes).isLessThan(MEGABYTES_ALLOWED);
    }

    /** The tasks start no process, so nothing is measured of them. */
    private static void teachSizes(Snapshot snapshot) {
        Stream.concat(snapshot.running().stream(), snapshot.waiting().stream().map(task -> new Running(task, "", 0)))
                .forEach(run -> Scheduler.get().post(memory -> memory.measured(run, Size.of(1, 200), Outcome.DONE)));
    }

    private static void checkThatAllIsKnown() {
        Snapshot snapshot = Scheduler.get().report().snapshot();
        assertThat(snapshot.waiting()).hasSize(JOBS - EXECUTORS);
        assertThat(snapshot.running()).hasSize(EXECUTORS);
        assertThat(snapshot.fleet().hosts()).hasSizeGreaterThanOrEqualTo(AGENTS);
        SavedMemory history = Scheduler.get().freeze().memory().get();
        assertThat(history.jobs()).hasSizeGreaterThanOrEqualTo(JOBS);
        assertThat(history.sizes()).hasSizeGreaterThanOrEqualTo(JOBS);
        assertThat(history.agents()).hasSize(AGENTS);
    }
}
