package io.jenkins.plugins.fairlane.pipeline;

import hudson.model.Action;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import jenkins.model.CauseOfInterruption;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.support.storage.BulkFlowNodeStorage;
import org.jenkinsci.plugins.workflow.support.storage.FlowNodeStorage;
import org.jenkinsci.plugins.workflow.support.storage.SimpleXStreamFlowNodeStorage;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A Pipeline's flow graph as it is on disk. It belongs to no build, runs nothing and saves nothing. */
@Restricted(NoExternalUse.class)
public final class StoredGraph extends FlowExecution {
    private final List<String> heads;
    private final FlowNodeStorage storage;

    public StoredGraph(BuildFile build) {
        heads = build.texts("execution", "head").stream()
                .map(head -> head.substring(head.indexOf(':') + 1))
                .toList();
        Path folder =
                build.folder().resolve(build.text("execution", "storageDir").orElse("workflow"));
        // The first kind would create a folder that is missing.
        storage = Files.exists(folder.resolve("flowNodeStore.xml"))
                ? new BulkFlowNodeStorage(this, folder.toFile())
                : new SimpleXStreamFlowNodeStorage(this, folder.toFile());
    }

    /** Whether it is a Pipeline's build that has run to its end. */
    public static boolean isFinished(BuildFile build) {
        return build.texts("completed").contains("true")
                || build.texts("execution", "done").contains("true");
    }

    /** Throws an unchecked exception, since a flow node would take any other to mean that it has no parents. */
    @Override
    public FlowNode getNode(String id) {
        try {
            FlowNode node = storage.getNode(id);
            if (node == null) {
                throw new NoSuchFileException("step " + id);
            }
            return node;
        } catch (IOException damage) {
            throw new UncheckedIOException(damage);
        }
    }

    @Override
    public List<FlowNode> getCurrentHeads() {
        return heads.stream().map(this::getNode).toList();
    }

    @Override
    public boolean isCurrentHead(FlowNode node) {
        return heads.contains(node.getId());
    }

    @Override
    public List<Action> loadActions(FlowNode node) throws IOException {
        return storage.loadActions(node);
    }

    @Override
    public FlowExecutionOwner getOwner() {
        return FlowExecutionOwner.dummyOwner();
    }

    @Override
    public void addListener(GraphListener listener) {
        // The graph never grows.
    }

    @Override
    public void saveActions(FlowNode node, List<Action> actions) throws IOException {
        throw readOnly();
    }

    @Override
    public void start() throws IOException {
        throw readOnly();
    }

    @Override
    public void interrupt(Result result, CauseOfInterruption... causes) throws IOException {
        throw readOnly();
    }

    private static IOException readOnly() {
        return new IOException("a past build is only read");
    }
}
