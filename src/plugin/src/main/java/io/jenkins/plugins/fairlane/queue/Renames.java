package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.model.Item;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Optional;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Lets history and waiting tasks follow jobs and agents that are renamed, and ends it with those that are deleted. */
@Restricted(NoExternalUse.class)
public final class Renames {
    private Renames() {}

    /** Jenkins reports a folder's move for each job in it too. */
    @Extension
    public static final class OfJobs extends ItemListener {
        @Override
        public void onLocationChanged(Item item, String from, String to) {
            Scheduler scheduler = Scheduler.get();
            scheduler.changeMemory(memory -> memory.jobs().rename(from, to));
            PassReport report = scheduler.report();
            if (report != null) {
                report.tickets().values().forEach(ticket -> ticket.jobMoved(from, to));
            }
            for (Queue.Item queued : Jenkins.get().getQueue().getItems()) {
                Optional.ofNullable(Ticket.of(queued)).ifPresent(ticket -> ticket.jobMoved(from, to));
            }
        }

        @Override
        public void onDeleted(Item item) {
            String name = item.getFullName();
            Scheduler.get()
                    .changeMemory(memory -> memory.retainJobs(job -> !job.equals(name) && !job.startsWith(name + "/")));
        }
    }

    @Extension
    public static final class OfAgents extends NodeListener {
        @Override
        protected void onUpdated(Node before, Node after) {
            Scheduler.get().changeMemory(memory -> memory.renameAgent(AgentNames.of(before), AgentNames.of(after)));
        }

        @Override
        protected void onDeleted(Node node) {
            String name = AgentNames.of(node);
            Scheduler.get().changeMemory(memory -> memory.retainAgents(agent -> !agent.equals(name)));
        }
    }
}
