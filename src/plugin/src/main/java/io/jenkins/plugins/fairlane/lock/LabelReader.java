package io.jenkins.plugins.fairlane.lock;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Chore;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableLabel;
import io.jenkins.plugins.fairlane.queue.LockableLabels;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jenkins.plugins.lockableresources.LockStep;
import org.jenkins.plugins.lockableresources.LockableResource;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graph.StepNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Reads the policy's lockable labels. Never under the queue lock: Lockable Resources saves its file and waits for
 * Pipelines inside its monitor.
 */
@Extension(optional = true)
@SuppressWarnings("deprecation") // the successor of an optional extension is in another plugin
@Restricted(NoExternalUse.class)
public final class LabelReader implements LockableLabels, ScheduleListener, GraphListener.Synchronous {
    /** It also keeps this class from loading without that plugin. */
    private final Class<LockStep.DescriptorImpl> lockStep = LockStep.DescriptorImpl.class;

    private final Chore review = new Chore(Hook.LOCKS, this::read);
    private volatile Map<String, LockableLabel> latest = Map.of();

    @Override
    public Map<String, LockableLabel> latest() {
        return latest;
    }

    /** Nothing announces a reservation or a change of labels. */
    @Override
    public void passed(PassReport report) {
        if (isNeeded()) {
            review.request();
        }
    }

    @Override
    public void switchedOff() {
        latest = Map.of();
    }

    /**
     * On the Pipeline's thread, so that a pass knows of the unlocking before it sees the holder end. It would else take the
     * lock for somebody else's, and might preempt for a resource that is free.
     */
    @Override
    public void onNewHead(FlowNode node) {
        if (node instanceof StepNode step && lockStep.isInstance(step.getDescriptor())) {
            Hook.LOCKS.run(this::read);
        }
    }

    @Override
    public void read() {
        if (!isNeeded()) {
            return;
        }
        boolean changed;
        synchronized (LockableResourcesManager.syncResources) {
            Map<String, LockableLabel> labels = new HashMap<>();
            List<LockableResource> resources = LockableResourcesManager.get().getResources();
            wanted().forEach(label -> labels.put(label, count(label, resources)));
            changed = !labels.equals(latest);
            latest = Map.copyOf(labels);
        }
        if (changed) {
            StateWriter.requestPass();
        }
    }

    private boolean isNeeded() {
        return !latest.isEmpty() || !wanted().isEmpty();
    }

    private static Collection<String> wanted() {
        return TicketOffice.isOpen()
                ? FairlaneSettings.get().policy().resources().lockableLabels().values()
                : List.of();
    }

    /** One that is only set aside for a queued build is free, as it is for a {@code lock} step that names the label. */
    private static LockableLabel count(String label, List<LockableResource> resources) {
        int all = 0;
        int free = 0;
        Map<String, Integer> locked = new HashMap<>();
        for (LockableResource resource : resources) {
            if (resource.getLabelsAsList().contains(label)) {
                all++;
                Run<?, ?> build = resource.getBuild();
                if (build != null) {
                    locked.merge(idOf(build), 1, Integer::sum);
                } else if (!resource.isReserved()) {
                    free++;
                }
            }
        }
        return new LockableLabel(all, free, Map.copyOf(locked));
    }

    private static String idOf(Run<?, ?> build) {
        Ticket ticket = build.getAction(Ticket.class);
        return ticket == null
                ? build.getExternalizableId()
                : ticket.state().origin().build().id();
    }

    /** The same for a job that requires resources, after Lockable Resources' own listener. */
    @Extension(ordinal = -1)
    public static final class OfBuilds extends RunListener<Run<?, ?>> {
        @Override
        public void onStarted(Run<?, ?> run, TaskListener listener) {
            read();
        }

        @Override
        public void onCompleted(Run<?, ?> run, TaskListener listener) {
            read();
        }

        private static void read() {
            Hook.LOCKS.run(() -> ExtensionList.lookup(LockableLabels.class).forEach(LockableLabels::read));
        }
    }
}
