package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/** A Pipeline's block. It is examined and stopped on the Pipeline's own thread, where the script stands still. */
final class BlockVictim implements Victim {
    /** What hinders a block may pass without its taking a step, as a pause does. */
    private static final Duration RESPITE = Duration.ofMinutes(1);

    private final NodeBlock block;
    private final Program program;

    BlockVictim(NodeBlock block) {
        this.block = block;
        this.program = new Program(block.step().getExecution());
    }

    @Override
    public boolean canStop() {
        return ask(wrapper -> block.mark() == null && isClean()) || refuse();
    }

    @Override
    public boolean stop(Consumer<Run<?, ?>> announce) {
        ask(wrapper -> {
            if (block.mark() == null && isClean()) {
                announce.accept(
                        (Run<?, ?>) block.step().getExecution().getOwner().getExecutable());
                cancel(wrapper);
            }
            return true;
        });
        // The mark is what makes it run again, so it alone says whether the stop was made.
        return block.mark() != null || refuse();
    }

    /** Repeats an interruption that never reached the script. */
    void stopAgain() {
        ask(wrapper -> !OtherErrors.stopArrived(block, Objects.requireNonNull(block.mark()), block.heads())
                && isClean()
                && cancel(wrapper));
    }

    private boolean isClean() throws IOException {
        List<FlowNode> heads = block.heads();
        return !program.isPaused() && block.isInterruptibleAt(heads) && !OtherErrors.isPending(block, heads, program);
    }

    private boolean cancel(RerunStep.Execution wrapper) {
        List<FlowNode> heads = block.heads();
        block.step().addOrReplaceAction(new StopMark(heads));
        block.publish(heads);
        return wrapper.cancel();
    }

    /** The engine will choose others until the block's next step, or for a while. */
    private boolean refuse() {
        block.ticket().report(known -> known.working(false, known.idle()));
        Timer.get()
                .schedule(
                        () -> Hook.PREEMPTION.run(() -> block.publish(block.heads())),
                        RESPITE.toSeconds(),
                        TimeUnit.SECONDS);
        return false;
    }

    /** False if the question could not be put. */
    private boolean ask(Question question) {
        return Hook.PREEMPTION.call(
                () -> program.ask(
                        steps -> Hook.PREEMPTION.call(() -> put(question, steps), () -> false),
                        Evictions.get().patience()),
                () -> false);
    }

    private boolean put(Question question, List<StepExecution> steps) throws IOException, InterruptedException {
        FlowNode wanted = block.wrapper();
        for (StepExecution step : steps) {
            if (step instanceof RerunStep.Execution wrapper
                    && Objects.equals(wanted, step.getContext().get(FlowNode.class))) {
                return question.answer(wrapper);
            }
        }
        return false;
    }

    private interface Question {
        boolean answer(RerunStep.Execution wrapper) throws IOException;
    }
}
