package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells a build when its team may not have what it asked for. A freestyle build has a log only once it starts. */
@Extension
@Restricted(NoExternalUse.class)
public final class LoweredClaims extends RunListener<Run<?, ?>> {
    @Override
    public void onStarted(Run<?, ?> run, TaskListener listener) {
        Ticket ticket = run.getAction(Ticket.class);
        if (ticket != null) {
            ticket.live().logTo(listener);
            tell(ticket);
        }
    }

    static void tell(Ticket ticket) {
        Policy policy = FairlaneSettings.get().policy();
        if (policy.enforced()) {
            ticket.specAnywhere(policy).loweredRequests().forEach(ticket.live()::log);
        }
    }
}
