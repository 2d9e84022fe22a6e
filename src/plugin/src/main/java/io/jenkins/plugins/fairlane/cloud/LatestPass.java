package io.jenkins.plugins.fairlane.cloud;

import hudson.model.Computer;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.demand.Backlog;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.util.Optional;

/** The latest pass, as long as it still describes the queue. */
final class LatestPass {
    /** Passes come every five seconds. An older one means that they fail, and no agent would ever shorten its queue. */
    private static final double STALE_SECONDS = 60;

    private LatestPass() {}

    static Optional<PassReport> report() {
        return Optional.ofNullable(Scheduler.get().report())
                .filter(report -> SchedulerClock.get().now() - report.snapshot().now() < STALE_SECONDS);
    }

    static Backlog backlog(PassReport report) {
        return new Backlog(report.snapshot(), report.plan(), report.parked().keySet());
    }

    /** Whether it is about to offer executors that this pass did not count on. */
    static boolean isComing(Computer computer, PassReport report) {
        return (computer.isConnecting() || computer.isOnline() && computer.isAcceptingTasks())
                && !report.snapshot().isOnline(AgentNames.of(computer));
    }
}
