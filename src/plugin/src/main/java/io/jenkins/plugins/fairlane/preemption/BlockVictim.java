package io.jenkins.plugins.fairlane.preemption;

import com.google.common.util.concurrent.ListenableFuture;
import hudson.model.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/** A Pipeline's block. It is examined and stopped on the Pipeline's own thread, where the script stands still. */
final class BlockVictim implements Victim {
    private static final Logger LOGGER = Logger.getLogger(BlockVictim.class.getName());
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** What hinders a block may pass without its taking a step, as a pause does. */
    private static final Duration RESPITE = Duration.ofMinutes(1);

    private final NodeBlock block;
    private final CpsFlowExecution execution;

    BlockVictim(NodeBlock block) {
        this.block = block;
        this.execution = (CpsFlowExecution) block.step().getExecution();
    }

    @Override
    public boolean canStop() throws InterruptedException {
        return onPipelineThread(wrapper -> block.mark() == null && isClean() || refuse());
    }

    @Override
    public boolean stop(Consumer<Run<?, ?>> announce) throws InterruptedException {
        return onPipelineThread(wrapper -> {
            if (block.mark() != null || !isClean()) {
                return refuse();
            }
            announce.accept((Run<?, ?>) execution.getOwner().getExecutable());
            return cancel(wrapper);
        });
    }

    /** Repeats an interruption that never reached the script. */
    void stopAgain() throws InterruptedException {
        onPipelineThread(wrapper -> !OtherErrors.stopArrived(block, Objects.requireNonNull(block.mark()), block.heads())
                && isClean()
                && cancel(wrapper));
    }

    private boolean isClean() {
        List<FlowNode> heads = block.heads();
        return !execution.isPaused()
                && block.isInterruptibleAt(heads)
                && !OtherErrors.isPending(block, heads, execution);
    }

    private boolean cancel(RerunStep.Execution wrapper) {
        List<FlowNode> heads = block.heads();
        block.step().addOrReplaceAction(new StopMark(heads));
        block.publish(heads);
        return wrapper.cancel();
    }

    /** The engine will choose others until the block's next step, or for a while. */
    private boolean refuse() {
        block.ticket().live().setStoppable(false);
        Timer.get().schedule(() -> block.publish(block.heads()), RESPITE.toSeconds(), TimeUnit.SECONDS);
        return false;
    }

    /** Pipeline has no way to run code on its thread, but that is where it tells listeners of its current steps. */
    private boolean onPipelineThread(Question question) throws InterruptedException {
        Thread caller = Thread.currentThread();
        while (!execution.isComplete()) {
            ListenableFuture<List<StepExecution>> steps = execution.getCurrentExecutions(false);
            FutureTask<Boolean> answer = new FutureTask<>(() -> ask(question, steps.get()));
            AtomicBoolean tooLate = new AtomicBoolean();
            steps.addListener(answer, task -> {
                if (Thread.currentThread() == caller) {
                    tooLate.set(true);
                } else {
                    task.run();
                }
            });
            try {
                if (!tooLate.get()) {
                    return answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                }
                if (steps.get().isEmpty()) {
                    break;
                }
            } catch (ExecutionException | TimeoutException failure) {
                answer.cancel(false);
                LOGGER.log(Level.WARNING, failure, () -> "Could not examine a block of " + execution + "; it runs on");
                break;
            }
        }
        return refuse();
    }

    private boolean ask(Question question, List<StepExecution> steps) throws IOException, InterruptedException {
        FlowNode wanted = block.wrapper();
        for (StepExecution step : steps) {
            if (step instanceof RerunStep.Execution wrapper
                    && Objects.equals(wanted, step.getContext().get(FlowNode.class))) {
                return question.answer(wrapper);
            }
        }
        return refuse();
    }

    private interface Question {
        boolean answer(RerunStep.Execution wrapper) throws IOException;
    }
}
