package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.model.AdministrativeMonitor;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import org.jenkinsci.Symbol;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Offers administrators the next steps while Fairlane only observes beside another scheduler. */
@Extension
@Symbol("fairlaneObserving")
@Restricted(NoExternalUse.class)
public final class ObservingMonitor extends AdministrativeMonitor {
    /** Jenkins stores this id when an administrator dismisses the monitor. */
    public ObservingMonitor() {
        super("io.jenkins.plugins.fairlane.queue.ObservingMonitor");
    }

    @Override
    public String getDisplayName() {
        return "Fairlane beside another scheduler";
    }

    @Override
    public boolean isActivated() {
        return FairlaneSettings.get().policy().mode() == Mode.OBSERVE
                && !overlaps().isEmpty();
    }

    public String overlaps() {
        return String.join(", and ", Overlaps.get().find());
    }
}
