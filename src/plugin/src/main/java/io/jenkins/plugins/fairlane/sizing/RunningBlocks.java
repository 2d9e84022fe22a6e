package io.jenkins.plugins.fairlane.sizing;

import hudson.EnvVars;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.LauncherDecorator;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Chore;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.sizing.agent.Marks;
import io.jenkins.plugins.fairlane.ticket.Assignment;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Has a Pipeline's blocks measured, from their first step until just before Jenkins kills what they leave behind. */
@Extension
@Restricted(NoExternalUse.class)
public final class RunningBlocks implements StepListener, GraphListener.Synchronous {
    private static final Logger LOGGER = Logger.getLogger(RunningBlocks.class.getName());

    /** Scripts replace it with a word such as dontKillMe, which any number of blocks may share. */
    private static final Pattern OWN_COOKIE = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** From the end of a block's body until that of its step, when its error is known. */
    private final Map<Ticket, TaskEnd> ending = Collections.synchronizedMap(new WeakHashMap<>());

    private final Chore search = new Chore(Hook.SAMPLING, RunningBlocks::takeUpUnmeasured);

    static RunningBlocks get() {
        return ExtensionList.lookupSingleton(RunningBlocks.class);
    }

    @Override
    public void notifyOfNewStep(Step step, StepContext context) {
        if (TicketOffice.isOpen()) {
            Hook.SAMPLING.run(() -> {
                FlowNode node = context.get(FlowNode.class);
                Ticket ticket = node == null ? null : ticketOfBody(Blocks.parentOf(node));
                Computer computer = ticket == null ? null : computerOf(ticket);
                if (computer != null) {
                    begin(ticket, Sampler.get().linkTo(computer), context, true);
                }
                // Steps that start their processes in a container or on another machine do so through a decorator.
                if (node != null && context.get(LauncherDecorator.class) != null) {
                    seenInPart(node);
                }
            });
        }
    }

    @Override
    public void onNewHead(FlowNode node) {
        if (node instanceof BlockEndNode<?> end && TicketOffice.isOpen()) {
            Hook.SAMPLING.run(() -> ended(end));
        }
    }

    /** Takes up the blocks that began before a restart, or while their agent was not measured. */
    void findUnmeasured() {
        search.request();
    }

    private static void takeUpUnmeasured() throws InterruptedException {
        PassReport report = Scheduler.get().report();
        for (Running run :
                report == null ? List.<Running>of() : report.snapshot().running()) {
            Ticket ticket = report.tickets().get(run.task().id());
            FlowNode step = ticket == null ? null : ticket.progress().node();
            AgentLink link = step == null ? null : Sampler.get().known(run.agent());
            if (link != null && link.lacks(ticket)) {
                takeUp(ticket, step, link);
            }
        }
    }

    private static void seenInPart(FlowNode step) {
        Ticket ticket = step.getEnclosingBlocks().stream()
                .filter(Blocks::startsNodeStep)
                .findFirst()
                .map(Ticket::of)
                .orElse(null);
        Computer computer = ticket == null ? null : computerOf(ticket);
        if (computer != null) {
            Sampler.get().linkTo(computer).seenInPart(ticket);
        }
    }

    private static void takeUp(Ticket ticket, FlowNode step, AgentLink link) throws InterruptedException {
        try {
            StepContext context = Blocks.contextInside(step);
            if (context != null) {
                begin(ticket, link, context, false);
            }
        } catch (IOException | ExecutionException | TimeoutException failure) {
            LOGGER.log(Level.FINE, failure, () -> ticket.id() + " cannot be measured just now");
        }
    }

    private static void begin(Ticket ticket, AgentLink link, StepContext context, boolean fromStart)
            throws IOException, InterruptedException {
        EnvVars environment = link.takesTasks() ? context.get(EnvVars.class) : null;
        String cookie = environment == null ? "" : environment.get(Marks.NODE_COOKIE, "");
        if (OWN_COOKIE.matcher(cookie).matches()) {
            link.begin(ticket, Watch.begin(cookie, fromStart));
        }
    }

    private void ended(BlockEndNode<?> end) throws IOException, InterruptedException {
        Ticket ofBody = ticketOfBody(end.getStartNode());
        TaskEnd measured = ofBody == null ? null : TaskEnd.measure(ofBody);
        if (measured != null) {
            ending.put(ofBody, measured);
        }
        Ticket ofStep = Ticket.of(end.getStartNode());
        TaskEnd known = ofStep == null ? null : ending.remove(ofStep);
        FlowExecutionOwner owner = end.getExecution().getOwner();
        if (known != null && owner.getExecutable() instanceof Run<?, ?> build) {
            known.report(ofStep, Endings.outcomeOf(end.getParents().get(0)), build, owner.getListener());
        }
    }

    /** Null unless the node starts the body of a {@code node} step. */
    private static @Nullable Ticket ticketOfBody(@Nullable FlowNode node) {
        FlowNode step = node != null && Blocks.startsBody(node) ? Blocks.parentOf(node) : null;
        return step == null ? null : Ticket.of(step);
    }

    private static @Nullable Computer computerOf(Ticket ticket) {
        Assignment assignment = ticket.state().assignment();
        if (assignment == null) {
            return null;
        }
        Jenkins jenkins = Jenkins.get();
        Node node = AgentNames.of(jenkins).equals(assignment.agent) ? jenkins : jenkins.getNode(assignment.agent);
        return node == null ? null : node.toComputer();
    }
}
