package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Reads a Pipeline job's options while its other builds may be setting them. Pipeline removes a property before it adds
 * the new one, and a block that was queued in between would have no limits.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class JobOptions implements StepListener, GraphListener.Synchronous {
    /** For each build whose latest step is {@code properties}, which takes no lock, what its job had before. */
    private final Map<FlowExecution, Former> replacing = new WeakHashMap<>();

    /** It may wait for the job to be saved, so not under the queue lock. */
    static Options of(Job<?, ?> job) {
        Options options = FairlaneJobProperty.of(job);
        if (!options.equals(Options.NONE)) {
            return options;
        }
        JobOptions self = ExtensionList.lookupSingleton(JobOptions.class);
        // Declarative holds this lock while it replaces properties.
        synchronized (job) {
            return self.read(job);
        }
    }

    @Override
    public void notifyOfNewStep(Step step, StepContext context) {
        if (TicketOffice.isOpen() && "properties".equals(step.getDescriptor().getFunctionName())) {
            Hook.SUBMISSION.run(() -> begin(
                    Objects.requireNonNull(context.get(FlowExecution.class)),
                    Objects.requireNonNull(context.get(Run.class)).getParent()));
        }
    }

    @Override
    public synchronized void onNewHead(FlowNode node) {
        replacing.remove(node.getExecution());
    }

    private synchronized void begin(FlowExecution build, Job<?, ?> job) {
        replacing.put(build, new Former(job.getFullName(), read(job)));
    }

    private synchronized Options read(Job<?, ?> job) {
        Options options = FairlaneJobProperty.of(job);
        return options.equals(Options.NONE)
                ? replacing.values().stream()
                        .filter(former -> former.job().equals(job.getFullName()))
                        .map(Former::options)
                        .findFirst()
                        .orElse(options)
                : options;
    }

    private record Former(String job, Options options) {}
}
