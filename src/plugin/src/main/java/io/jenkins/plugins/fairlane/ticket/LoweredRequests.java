package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells a build when its team may not have what it asked for. A freestyle build has a log only once it starts. */
@Extension
@Restricted(NoExternalUse.class)
public final class LoweredRequests extends RunListener<Run<?, ?>> {
    @Override
    public void onStarted(Run<?, ?> run, TaskListener listener) {
        Hook.EVENT.run(() -> run.getActions(Ticket.class).forEach(ticket -> tell(ticket, listener)));
    }

    static void tell(Ticket ticket, TaskListener listener) {
        ticket.log().open(listener);
        Policy policy = FairlaneSettings.get().policy();
        if (policy.enforced()) {
            ticket.state().specAnywhere(policy).loweredRequests().forEach(ticket.log()::say);
        }
    }
}
