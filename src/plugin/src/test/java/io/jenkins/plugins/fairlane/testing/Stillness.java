package io.jenkins.plugins.fairlane.testing;

import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.preemption.Evictions;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution;

/** Tells when Jenkins has done all it will do until the test acts again. */
final class Stillness {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final Set<String> WAITING_STEPS = Set.of(
            "BuildTriggerStepExecution",
            "InputStepExecution",
            "LockStepExecution",
            "SleepStep$Execution",
            "WaitForBuildStepExecution");

    private final Jenkins jenkins;

    Stillness(Jenkins jenkins) {
        this.jenkins = jenkins;
    }

    void await() throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        List<Object> before = null;
        while (true) {
            jenkins.getQueue().maintain();
            List<Object> state = new ArrayList<>();
            String moving = whatMoves(state);
            if (moving == null && state.equals(before)) {
                return;
            }
            if (System.nanoTime() > deadline) {
                throw new AssertionError("Jenkins does not come to rest: " + moving);
            }
            before = moving == null ? state : null;
            Thread.sleep(10);
        }
    }

    private String whatMoves(List<Object> state) throws Exception {
        if (Resumption.get().underWay()) {
            return "builds are resuming";
        }
        if (Evictions.get().underWay()) {
            return "victims are being stopped";
        }
        for (Queue.Item item : jenkins.getQueue().getItems()) {
            state.add(item.getId() + item.getClass().getSimpleName());
            Ticket ticket = Ticket.of(item);
            if (ticket != null && ticket.live().recovering()) {
                return "the options of " + item + " are being read";
            }
            boolean due = item instanceof Queue.WaitingItem waiting
                    && waiting.timestamp.getTimeInMillis() < System.currentTimeMillis() + PATIENCE.toMillis();
            if (due || item instanceof Queue.BuildableItem buildable && buildable.isPending()) {
                return item.toString();
            }
        }
        for (Computer computer : jenkins.getComputers()) {
            if (computer.countExecutors() < computer.getNumExecutors()) {
                return "executors of " + computer.getName();
            }
            for (Executor executor : computer.getAllExecutors()) {
                WorkUnit unit = executor.getCurrentWorkUnit();
                if (unit != null) {
                    state.add(executor);
                    if (!isAtRest(unit, executor.getCurrentExecutable(), state)) {
                        return executor + " with " + executor.getCurrentExecutable();
                    }
                }
            }
        }
        return null;
    }

    private boolean isAtRest(WorkUnit unit, Queue.Executable executable, List<Object> state) throws Exception {
        if (executable instanceof WorkflowRun run) {
            return isAtRest(run.getExecution(), state);
        }
        if (unit.work instanceof ExecutorStepExecution.PlaceholderTask block) {
            return executable != null && block.getNode().isActive();
        }
        if (unit.getExecutor() != null
                && !unit.getExecutor().getCausesOfInterruption().isEmpty()) {
            return false;
        }
        boolean waitsForChildren =
                unit.work instanceof Queue.FlyweightTask && executable instanceof Run<?, ?> run && run.isBuilding();
        return !unit.isMainWork() || waitsForChildren || executable != null && Gates.holds(executable);
    }

    private boolean isAtRest(FlowExecution execution, List<Object> state) throws Exception {
        if (execution == null || execution.isComplete()) {
            return false;
        }
        // Once a branch has ended, its parallel step counts as innermost.
        List<StepExecution> steps = execution.getCurrentExecutions(true).get().stream()
                .filter(step -> !"ParallelStepExecution".equals(step.getClass().getSimpleName()))
                .toList();
        state.add(execution.getCurrentHeads());
        for (StepExecution step : steps) {
            boolean waits = Gates.holds(step)
                    || WAITING_STEPS.stream().anyMatch(step.getClass().getName()::endsWith)
                    || step instanceof ExecutorStepExecution
                            && isQueued(step.getContext().get(FlowNode.class));
            if (!waits) {
                return false;
            }
        }
        return !steps.isEmpty();
    }

    private boolean isQueued(FlowNode step) throws IOException, InterruptedException {
        for (Queue.Item item : jenkins.getQueue().getItems()) {
            if (item.task instanceof ExecutorStepExecution.PlaceholderTask block
                    && step.equals(block.getNode())
                    && step.getExecution() == block.getNode().getExecution()) {
                return true;
            }
        }
        return false;
    }
}
