package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Result;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.pipeline.Program;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.actions.ThreadNameAction;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jspecify.annotations.Nullable;

/** Finds the aborts, timeouts and failures that a preemption must neither hide nor retry. */
final class OtherErrors {
    private OtherErrors() {}

    /** Whether an error is on its way out of a running block, or into it. Call on the Pipeline's thread. */
    static boolean isPending(NodeBlock block, List<FlowNode> heads, Program program) throws IOException {
        if (isAborted(program)) {
            return true;
        }
        List<Throwable> held = program.heldErrors().stream()
                .filter(error -> !Preempted.caused(error))
                .toList();
        if (held.isEmpty()) {
            return false;
        }
        // The failure of another branch, or of an earlier stage, is not lost when this block runs again.
        Set<String> elsewhere =
                errorsOn(new DepthFirstScanner().allNodes(block.step().getExecution()));
        elsewhere.removeAll(errorsOn(block.nodesUpTo(heads)));
        return held.stream().anyMatch(error -> isInterruption(error) || !elsewhere.contains(error.toString()));
    }

    /** Whether some step has ended with the preemption. */
    static boolean stopArrived(NodeBlock block, StopMark mark, List<FlowNode> heads) {
        return block.nodesUpTo(heads).stream()
                .anyMatch(node -> mark.precedes(node) && Preempted.caused(Blocks.errorOn(node)));
    }

    /**
     * What a stopped block must end with; null if it may run again.
     *
     * @param thrown what left the block, if anything did
     */
    static @Nullable Throwable afterStop(NodeBlock block, StopMark mark, @Nullable Throwable thrown) {
        List<FlowNode> nodes =
                block.nodesUpTo(List.of(Objects.requireNonNull(((BlockStartNode) block.step()).getEndNode())));
        List<FlowNode> failed = nodes.stream()
                .filter(node -> node.getError() != null && mark.precedes(node))
                .sorted(Comparator.comparingInt(StopMark::number))
                .toList();
        Set<String> forgotten =
                errorsOn(failed.stream().filter(mark::wasForgottenBy).toList());
        Predicate<Throwable> isStop = error -> Preempted.caused(error) || forgotten.contains(String.valueOf(error));
        if (thrown != null && !isStop.test(thrown)) {
            return thrown;
        }
        Optional<Throwable> interruption = swallowedInterruption(nodes, failed);
        if (interruption.isPresent()) {
            return interruption.get();
        }
        // A block may have been stopped before a restart that brought another Pipeline.
        Program program = Feature.PREEMPTION.isOn() ? new Program(block.step().getExecution()) : null;
        if (program != null && isAborted(program)) {
            return new FlowInterruptedException(program.result(), true);
        }
        return thrown == null ? null : overtakenFailure(failed, mark, isStop);
    }

    /** Declarative keeps only a stage's first error, so an abort or a timeout during {@code post} goes no further. */
    private static Optional<Throwable> swallowedInterruption(List<FlowNode> nodes, List<FlowNode> failed) {
        // A failFast inside the block only passes the preemption on to its other branches.
        Set<String> echoes = nodes.stream()
                .map(node -> node.getPersistentAction(ThreadNameAction.class))
                .filter(Objects::nonNull)
                .map(branch -> "Failed in branch " + branch.getThreadName())
                .collect(Collectors.toSet());
        return failed.stream()
                .map(Blocks::errorOn)
                .flatMap(error -> Stream.concat(Stream.of(error), Stream.of(error.getSuppressed())))
                .filter(error ->
                        isInterruption(error) && !Preempted.caused(error) && !echoes.contains(error.getMessage()))
                .findFirst();
    }

    /** A step that failed in the moment between the decision to stop the block and the interruption. */
    private static @Nullable Throwable overtakenFailure(
            List<FlowNode> failed, StopMark mark, Predicate<Throwable> isStop) {
        boolean arrived = false;
        for (FlowNode node : failed) {
            Throwable error = Blocks.errorOn(node);
            if (isStop.test(error)) {
                arrived = true;
            } else if (!isInterruption(error) && (!arrived || mark.wasUnfinished(node))) {
                return error;
            }
        }
        return null;
    }

    private static boolean isAborted(Program program) {
        return program.result().isWorseThan(Result.FAILURE);
    }

    /** A timeout stops being one when it leaves its own step, and is then like any other failure. */
    private static boolean isInterruption(@Nullable Throwable error) {
        return error instanceof FlowInterruptedException interruption && interruption.isActualInterruption();
    }

    /** By their text, as the graph and the script each have their own copies after a restart. */
    private static Set<String> errorsOn(List<FlowNode> nodes) {
        return nodes.stream()
                .map(Blocks::errorOn)
                .filter(Objects::nonNull)
                .map(Throwable::toString)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
