package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.XmlFile;
import hudson.model.AbstractProject;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Saveable;
import hudson.model.listeners.SaveableListener;
import hudson.slaves.ComputerListener;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Asks for a pass after changes that Jenkins makes none for. In stock Jenkins they let nothing start; here they can,
 * as when the task that others are held back for loses its agent or gets another label.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class PassTriggers extends ComputerListener {
    @Override
    public void onOffline(Computer computer, @Nullable OfflineCause cause) {
        requestPass();
    }

    @Override
    public void onTemporarilyOffline(Computer computer, @Nullable OfflineCause cause) {
        requestPass();
    }

    @Override
    public void onTemporarilyOnline(Computer computer) {
        requestPass();
    }

    private static void requestPass() {
        if (Scheduler.get().report() != null) {
            StateWriter.requestPass();
        }
    }

    /** A job's label, and an agent's labels or limit. */
    @Extension
    public static final class OfSettings extends SaveableListener {
        @Override
        public void onChange(Saveable changed, XmlFile file) {
            if (changed instanceof AbstractProject<?, ?> || changed instanceof Node) {
                requestPass();
            }
        }
    }
}
