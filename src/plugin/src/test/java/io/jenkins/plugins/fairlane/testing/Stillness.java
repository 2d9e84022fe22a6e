package io.jenkins.plugins.fairlane.testing;

import hudson.matrix.DefaultMatrixExecutionStrategyImpl;
import hudson.matrix.MatrixBuild;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.cloud.OneShotAgent;
import io.jenkins.plugins.fairlane.cloud.Provisioner;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.model.Nodes;
import org.apache.commons.lang3.ThreadUtils;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution;

/**
 * Tells when Jenkins has done all it will do until the test acts again. It asks for no pass, so a test sees only those
 * that Jenkins or Fairlane asked for.
 */
final class Stillness {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final Set<String> WAITING_STEPS = Set.of(
            "BuildTriggerStepExecution", "InputStepExecution", "SleepStep$Execution", "WaitForBuildStepExecution");

    private final Jenkins jenkins;

    Stillness(Jenkins jenkins) {
        this.jenkins = jenkins;
    }

    void await() throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        List<Object> before = null;
        for (int round = 0; ; round++) {
            List<Object> state = new ArrayList<>();
            // In this order: a removal leads to a pass, a pass to a start, and each may be over before it is seen.
            String moving = before != null && isRemoving() ? "a removal" : null;
            moving = moving == null && passIsDue() ? "a pass" : moving;
            moving = moving == null ? whatMoves(state) : moving;
            moving = moving == null && passIsDue() ? "a pass" : moving;
            if (moving == null && state.equals(before)) {
                return;
            }
            if (System.nanoTime() > deadline) {
                throw new AssertionError("Jenkins does not come to rest: " + moving);
            }
            before = moving == null ? state : null;
            // Each look wakes every Pipeline's thread, so look less often at what takes long.
            Thread.sleep(moving == null ? 10 : Math.min(10 + 2 * round, 50));
        }
    }

    /** An executor that has ended, or an agent that is deleted, is out of sight before a pass is asked for. */
    private static boolean isRemoving() {
        long[] busy = ThreadUtils.getAllThreads().stream()
                .filter(thread -> thread != Thread.currentThread() && !waitsForWork(thread))
                .mapToLong(Thread::getId)
                .toArray();
        return Stream.of(ManagementFactory.getThreadMXBean().getThreadInfo(busy, Integer.MAX_VALUE))
                .filter(Objects::nonNull)
                .map(ThreadInfo::getStackTrace)
                .anyMatch(stack -> isIn(stack, Executor.class, "finish2") || isIn(stack, Nodes.class, "removeNode"));
    }

    /** Most threads do, and their stacks are dear to read. A removal only waits for locks, and without a time limit. */
    private static boolean waitsForWork(Thread thread) {
        return thread.getState() == Thread.State.TIMED_WAITING || LockSupport.getBlocker(thread) instanceof Condition;
    }

    private static boolean isIn(StackTraceElement[] stack, Class<?> type, String method) {
        return Stream.of(stack)
                .anyMatch(frame ->
                        method.equals(frame.getMethodName()) && type.getName().equals(frame.getClassName()));
    }

    /** Jenkins has no way to ask this without asking for a pass too. */
    private boolean passIsDue() {
        // One that Jenkins makes on its timer holds the lock.
        Queue.withLock(() -> {});
        Object maintainer = Fields.read(Queue.class, "maintainerThread", jenkins.getQueue());
        synchronized (maintainer) {
            return Stream.of("pending", "inprogress")
                    .anyMatch(task -> Fields.read(maintainer.getClass(), task, maintainer) != null);
        }
    }

    private String whatMoves(List<Object> state) throws Exception {
        if (Resumption.get().underWay()) {
            return "builds are resuming";
        }
        if (Provisioner.get().underWay()
                || jenkins.clouds.getAll(TestCloud.class).stream().anyMatch(TestCloud::isStarting)) {
            return "clouds are being asked";
        }
        for (Hook hook : List.of(Hook.TIMEOUT, Hook.LOCKS, Hook.SAMPLING, Hook.PUSH, Hook.PREEMPTION)) {
            if (hook.underWay()) {
                return "the background work of " + hook;
            }
        }
        for (Queue.Item item : jenkins.getQueue().getItems()) {
            state.add(item.getId() + item.getClass().getSimpleName());
            Ticket ticket = Ticket.of(item);
            if (ticket != null && ticket.progress().link() == Progress.Link.RECOVERING) {
                return "the options of " + item + " are being read";
            }
            boolean due = item instanceof Queue.WaitingItem waiting
                    && waiting.timestamp.getTimeInMillis() < System.currentTimeMillis() + PATIENCE.toMillis();
            if (due || item instanceof Queue.BuildableItem buildable && buildable.isPending()) {
                return item.toString();
            }
        }
        return whatMovesOnAgents(state);
    }

    private String whatMovesOnAgents(List<Object> state) throws Exception {
        for (Computer computer : jenkins.getComputers()) {
            if (computer.getNode() instanceof OneShotAgent && !computer.isAcceptingTasks() && computer.isIdle()) {
                return "the deletion of " + computer.getName();
            }
            if (computer.countExecutors() < computer.getNumExecutors()) {
                return "executors of " + computer.getName();
            }
            for (Executor executor : computer.getAllExecutors()) {
                WorkUnit unit = executor.getCurrentWorkUnit();
                if (unit != null) {
                    state.add(executor);
                    if (!isAtRest(executor, unit, state)) {
                        return executor + " with " + executor.getCurrentExecutable();
                    }
                }
            }
        }
        return null;
    }

    private boolean isAtRest(Executor executor, WorkUnit unit, List<Object> state) throws Exception {
        Queue.Executable executable = executor.getCurrentExecutable();
        if (executable instanceof WorkflowRun run) {
            return isAtRest(run.getExecution(), state);
        }
        if (unit.work instanceof ExecutorStepExecution.PlaceholderTask block) {
            return executable != null && block.getNode().isActive();
        }
        if (!executor.getCausesOfInterruption().isEmpty()) {
            return false;
        }
        if (executable instanceof MatrixBuild) {
            return isIn(executor.getStackTrace(), DefaultMatrixExecutionStrategyImpl.class, "waitForCompletion");
        }
        return !unit.isMainWork() || executable != null && Gates.holds(executable);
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
        Set<StepContext> queued = queuedBlocks();
        for (StepExecution step : steps) {
            boolean waits = Gates.holds(step)
                    || waitsForLock(step)
                    || WAITING_STEPS.stream().anyMatch(step.getClass().getName()::endsWith)
                    || queued.contains(step.getContext());
            if (!waits) {
                return false;
            }
        }
        return !steps.isEmpty();
    }

    /** The step also runs for a moment when its resource is free. */
    private static boolean waitsForLock(StepExecution step) {
        synchronized (LockableResourcesManager.syncResources) {
            return LockableResourcesManager.get().getCurrentQueuedContext().stream()
                    .anyMatch(queued -> queued.getContext().equals(step.getContext()));
        }
    }

    private Set<StepContext> queuedBlocks() {
        return Stream.of(jenkins.getQueue().getItems())
                .filter(item -> item.task instanceof ExecutorStepExecution.PlaceholderTask)
                .map(item ->
                        (StepContext) Fields.read(ExecutorStepExecution.PlaceholderTask.class, "context", item.task))
                .collect(Collectors.toSet());
    }
}
