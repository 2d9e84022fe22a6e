package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Program;
import io.jenkins.plugins.fairlane.ticket.Hindrance;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;

/** Blocks of one Pipeline. They are examined and stopped on the Pipeline's own thread, where the script stands still. */
final class BlockVictim implements Evictions.Victim {
    /** What hinders a block may pass without its taking a step, as a pause does. */
    private static final Duration RESPITE = Duration.ofMinutes(1);

    private final List<NodeBlock> blocks;
    private final FlowExecution execution;
    private final Program program;

    BlockVictim(List<NodeBlock> blocks) {
        this.blocks = blocks;
        this.execution = blocks.get(0).step().getExecution();
        this.program = new Program(execution);
    }

    @Override
    public boolean stop(BooleanSupplier othersStop, BiConsumer<Ticket, Run<?, ?>> announce) {
        boolean answered = ask(steps -> {
            Map<NodeBlock, RerunStep.Execution> ready = stoppable(steps);
            if (ready.size() == blocks.size() && othersStop.getAsBoolean()) {
                Run<?, ?> build = (Run<?, ?>) execution.getOwner().getExecutable();
                ready.forEach((block, wrapper) -> {
                    announce.accept(block.ticket(), build);
                    cancel(block, wrapper);
                });
            }
        });
        if (!answered) {
            blocks.forEach(block -> refuse(block, Hindrance.UNRESPONSIVE));
        }
        // The mark is what makes a block run again, so it alone says whether the stop was made.
        return blocks.stream().allMatch(block -> block.mark() != null);
    }

    /** Repeats an interruption that never reached the script. */
    void stopAgain() {
        ask(steps -> {
            for (NodeBlock block : blocks) {
                RerunStep.Execution wrapper = wrapperOf(block, steps);
                if (wrapper != null
                        && !OtherErrors.stopArrived(block, Objects.requireNonNull(block.mark()), block.heads())
                        && hindranceOf(block) == null) {
                    cancel(block, wrapper);
                }
            }
        });
    }

    /** Refuses the others. */
    private Map<NodeBlock, RerunStep.Execution> stoppable(List<StepExecution> steps)
            throws IOException, InterruptedException {
        Map<NodeBlock, RerunStep.Execution> ready = new LinkedHashMap<>();
        for (NodeBlock block : blocks) {
            RerunStep.Execution wrapper = wrapperOf(block, steps);
            Hindrance hindrance = wrapper == null || block.mark() != null ? Hindrance.LEAVING : hindranceOf(block);
            if (hindrance == null) {
                ready.put(block, wrapper);
            } else {
                refuse(block, hindrance);
            }
        }
        return ready;
    }

    private @Nullable Hindrance hindranceOf(NodeBlock block) throws IOException {
        if (program.isPaused()) {
            return Hindrance.PAUSED;
        }
        List<FlowNode> heads = block.heads();
        Hindrance seen = block.hindranceAt(heads);
        return seen == null && OtherErrors.isPending(block, heads, program) ? Hindrance.FAILING : seen;
    }

    private static void cancel(NodeBlock block, RerunStep.Execution wrapper) {
        List<FlowNode> heads = block.heads();
        Blocks.replaceAction(block.step(), new StopMark(heads));
        block.publish(heads);
        wrapper.cancel();
    }

    /** The engine will choose others until the block's next step, or for a while. */
    private static void refuse(NodeBlock block, Hindrance why) {
        block.ticket().report(known -> known.working(why, known.idle()));
        Hook.PREEMPTION.later(RESPITE, () -> block.publish(block.heads()));
    }

    /** False if the question could not be put. */
    private boolean ask(Question question) {
        return Hook.PREEMPTION.call(
                () -> program.ask(steps -> Hook.PREEMPTION.run(() -> question.put(steps)), Evictions.get().patience),
                () -> false);
    }

    private static RerunStep.@Nullable Execution wrapperOf(NodeBlock block, List<StepExecution> steps)
            throws IOException, InterruptedException {
        FlowNode wanted = block.wrapper();
        for (StepExecution step : steps) {
            if (step instanceof RerunStep.Execution wrapper
                    && Objects.equals(wanted, step.getContext().get(FlowNode.class))) {
                return wrapper;
            }
        }
        return null;
    }

    private interface Question {
        void put(List<StepExecution> steps) throws IOException, InterruptedException;
    }
}
