package io.jenkins.plugins.fairlane.recording;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Gathers what the record says of a task beside its ticket, until the task has ended. */
@Extension
@Restricted(NoExternalUse.class)
public final class TaskDetails extends RunListener<Run<?, ?>> implements GraphListener.Synchronous {
    private final Map<Ticket, Integer> numbers = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<Ticket, Double> pauses = Collections.synchronizedMap(new WeakHashMap<>());

    static TaskDetails get() {
        return ExtensionList.lookupSingleton(TaskDetails.class);
    }

    static RecordedRun.Details of(
            BuildFacts facts, @Nullable Integer number, double paused, double blocked, boolean waitUnknown) {
        return new RecordedRun.Details(
                number,
                facts.branchWord(),
                facts.parametersToRecord(FairlaneSettings.get().policy()),
                paused,
                blocked,
                waitUnknown);
    }

    @Override
    public void onCompleted(Run<?, ?> run, TaskListener listener) {
        Hook.EVENT.run(() -> run.getActions(Ticket.class).forEach(ticket -> numbers.put(ticket, run.getNumber())));
    }

    @Override
    public void onNewHead(FlowNode node) {
        if (TicketOffice.isOpen()) {
            Hook.EVENT.run(() -> Pauses.endingAt(
                    node,
                    System.currentTimeMillis(),
                    (block, seconds) -> Optional.ofNullable(Ticket.of(block))
                            .ifPresent(ticket -> pauses.merge(ticket, seconds, Double::sum))));
        }
    }

    RecordedRun.Details take(Ticket ticket, BuildFacts facts) {
        return of(
                facts,
                numbers.remove(ticket),
                Objects.requireNonNullElse(pauses.remove(ticket), 0.0),
                ticket.state().blockedSeconds(),
                false);
    }
}
