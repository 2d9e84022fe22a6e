package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.Item;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import java.util.Objects;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Gives a job's queued builds the options that its form has just saved. A Pipeline's blocks keep those that they began with. */
@Extension
@Restricted(NoExternalUse.class)
public final class JobEdits extends ItemListener {
    @Override
    public void onUpdated(Item item) {
        if (item instanceof AbstractProject<?, ?> job && TicketOffice.isOpen()) {
            Options options = FairlaneJobProperty.of(job);
            StateWriter.postAndPass(() -> Stream.of(Jenkins.get().getQueue().getItems())
                    .filter(queued -> queued.task instanceof AbstractProject<?, ?> own && own.getRootProject() == job)
                    .map(Ticket::of)
                    .filter(Objects::nonNull)
                    .forEach(ticket -> ticket.update(state -> state.withJobOptions(options))));
        }
    }
}
