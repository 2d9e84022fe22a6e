package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import hudson.util.DaemonThreadFactory;
import hudson.util.NamingThreadFactory;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Knows whether the blocks that were running when Jenkins stopped have all come back. */
@Extension
@Restricted(NoExternalUse.class)
public final class Resumption {
    /** A Pipeline that cannot resume must not hold up the whole queue for longer than this. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int READERS = 16;

    private final CompletableFuture<Void> loaded = new CompletableFuture<>();
    private final ThreadPoolExecutor readers = new ThreadPoolExecutor(
            READERS,
            READERS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new NamingThreadFactory(new DaemonThreadFactory(), "Fairlane recovery"));
    private final Set<String> notComing = new HashSet<>();
    private final List<Ticket> resumed = new ArrayList<>();

    /** The blocks that were running, each with its build, by id. */
    private @Nullable Map<String, String> expected;

    private volatile boolean over;

    public static Resumption get() {
        return ExtensionList.lookupSingleton(Resumption.class);
    }

    /** Starts looking for those blocks. */
    public void begin() {
        readers.allowCoreThreadTimeOut(true);
        boolean startingUp = Jenkins.get().getInitLevel() != InitMilestone.COMPLETED;
        Hook.SUBMISSION.inBackground(() -> awaitBuilds(startingUp));
        Map<String, String> running = new ConcurrentHashMap<>();
        if (TicketOffice.isOpen() && Feature.RECOVERY.isOn()) {
            onceLoaded(() -> FlowExecutionList.get().forEach(execution -> collectRunning(execution, running)))
                    .whenComplete((done, failure) -> StateWriter.postAndPass(() -> expected = over ? null : running));
            Timer.get().schedule(() -> StateWriter.postAndPass(this::end), PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } else {
            StateWriter.write(this::end);
        }
    }

    /** Whether blocks that hold executors had yet to show up at the latest pass, so that agents looked too empty. */
    public boolean underWay() {
        return !over;
    }

    /** For the writer, before it counts what runs. */
    public void review() {
        if (expected != null && areBack(expected)) {
            end();
        }
    }

    /**
     * Reads builds in the background, once Pipeline has loaded them: one that two threads ask for is loaded twice.
     *
     * @return completes when the work has ended, or has been waited for long enough
     */
    CompletableFuture<Void> onceLoaded(Hook.Work work) {
        return loaded.thenRunAsync(() -> Hook.SUBMISSION.run(work), readers)
                .copy()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    /** A block claims its executor back where passes see it. It counts as soon as its options have been read. */
    void claimed(Ticket ticket) {
        if (!over) {
            resumed.add(ticket);
        }
    }

    /** A block, or a whole build, has ended or is starting over. For any thread. */
    void notComing(String blockOrBuild) {
        if (!over) {
            StateWriter.postAndPass(() -> notComing.add(blockOrBuild));
        }
    }

    private void awaitBuilds(boolean startingUp) throws InterruptedException {
        while (startingUp
                && Feature.RECOVERY.isOn()
                && !Blocks.areLoaded()
                && !Jenkins.get().isTerminating()) {
            Thread.sleep(50);
        }
        loaded.complete(null);
    }

    private void end() {
        over = true;
        expected = null;
        resumed.clear();
        notComing.clear();
    }

    private boolean areBack(Map<String, String> blocks) {
        Set<String> back = resumed.stream()
                .filter(claim -> claim.progress().link() != Progress.Link.RECOVERING)
                .map(Ticket::id)
                .collect(Collectors.toSet());
        return blocks.keySet().stream()
                .allMatch(block ->
                        back.contains(block) || notComing.contains(block) || notComing.contains(blocks.get(block)));
    }

    private static void collectRunning(FlowExecution execution, Map<String, String> running) {
        for (FlowNode head : execution.getCurrentHeads()) {
            for (BlockStartNode enclosing : head.iterateEnclosingBlocks()) {
                Ticket ticket = Ticket.of(enclosing);
                if (ticket != null
                        && !(head instanceof BlockEndNode<?> end
                                && end.getStartNode().getParents().contains(enclosing))) {
                    running.put(ticket.id(), ticket.state().origin().build().id());
                }
            }
        }
    }

    /** A build that cannot resume ends without ending its blocks. */
    @Extension
    public static final class OfBuilds extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, TaskListener listener) {
            get().notComing(run.getExternalizableId());
        }
    }
}
