package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.AdministrativeMonitor;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells administrators that Fairlane is off because its stored settings cannot be used. */
@Extension
@Restricted(NoExternalUse.class)
public final class UnusableSettingsMonitor extends AdministrativeMonitor {
    @Override
    public String getDisplayName() {
        return "Fairlane settings";
    }

    @Override
    public boolean isActivated() {
        return settings().storedFault() != null;
    }

    public FairlaneSettings settings() {
        return FairlaneSettings.get();
    }
}
