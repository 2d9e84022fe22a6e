package io.jenkins.plugins.fairlane.sizing;

import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Assignment;
import io.jenkins.plugins.fairlane.ticket.Origin;
import io.jenkins.plugins.fairlane.ticket.TaskLog;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import org.jspecify.annotations.Nullable;

/** A task's last figures, on their way to the engine, its build and its log. */
record TaskEnd(String agent, Watch.Result result) {
    /** Must come before the task's executor ends, so that the pass that follows knows them. Null if there are none. */
    static @Nullable TaskEnd measure(Ticket ticket) throws InterruptedException {
        Assignment assignment = ticket.state().assignment();
        AgentLink link = assignment == null ? null : Sampler.get().known(assignment.agent);
        Watch.Result result = link == null ? null : link.finish(ticket);
        if (result == null) {
            return null;
        }
        ticket.measured(result.used());
        return new TaskEnd(assignment.agent, result);
    }

    /** @param seen how it ended to Jenkins */
    void report(Ticket ticket, Outcome seen, Run<?, ?> build, TaskListener log) {
        boolean killed = result.used().outcome(seen) == Outcome.KILLED;
        Origin origin = ticket.state().origin();
        MeasuredBlocks.add(
                build,
                new MeasuredBlock(
                        origin.id(), origin.block(), agent, result.started(), result.used(), killed, result.series()));
        if (killed) {
            int next = Scheduler.get().learnKill(ticket).memoryMb();
            TaskLog.write(
                    log,
                    "Killed for memory: the kernel ended one of this task's processes. The task's measured peak was "
                            + result.used().peakMemoryMb() + " MB, and " + agent + " has " + result.agentMemoryMb()
                            + " MB." + (next > 0 ? " Its next run books " + next + " MB." : ""));
        }
    }
}
