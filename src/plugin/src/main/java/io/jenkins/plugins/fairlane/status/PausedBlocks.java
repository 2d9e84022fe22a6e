package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.support.actions.PauseAction;

/** Finds the running blocks in which every branch is paused, as {@code lock} and {@code input} mark it. */
final class PausedBlocks {
    private PausedBlocks() {}

    /** Task ids. This reads flow graphs, so not under the queue lock. */
    static Set<String> in(PassReport report) {
        Set<FlowExecution> executions = new HashSet<>();
        for (Running run : report.snapshot().running()) {
            Ticket ticket = report.tickets().of(run.task());
            Optional.ofNullable(ticket.progress().node()).ifPresent(node -> executions.add(node.getExecution()));
        }
        Set<String> paused = new HashSet<>();
        for (FlowExecution execution : executions) {
            List<FlowNode> heads = execution.getCurrentHeads();
            Set<String> ofBuild = around(heads.stream().filter(PauseAction::isPaused));
            if (!ofBuild.isEmpty()) {
                // A branch that has ended keeps its last node as a head until its siblings have ended too.
                ofBuild.removeAll(around(heads.stream()
                        .filter(head -> !PauseAction.isPaused(head) && !(head instanceof BlockEndNode<?>))));
                paused.addAll(ofBuild);
            }
        }
        return paused;
    }

    private static Set<String> around(Stream<FlowNode> heads) {
        return heads.flatMap(head -> head.getEnclosingBlocks().stream())
                .map(Ticket::of)
                .filter(Objects::nonNull)
                .map(Ticket::id)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
