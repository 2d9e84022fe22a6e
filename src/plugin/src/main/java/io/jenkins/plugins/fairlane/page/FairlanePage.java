package io.jenkins.plugins.fairlane.page;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.RootAction;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The page at {@code /fairlane/}. Jenkins lets nobody reach it without Overall/Read. */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlanePage implements RootAction {
    @Override
    public String getIconFileName() {
        return "symbol-layers-outline plugin-ionicons-api";
    }

    @Override
    public String getDisplayName() {
        return "Fairlane";
    }

    @Override
    public String getUrlName() {
        return "fairlane";
    }

    public @Nullable Subpage getDynamic(String name) {
        return ExtensionList.lookup(Subpage.class).stream()
                .filter(subpage -> subpage.getUrlName().equals(name))
                .findFirst()
                .orElse(null);
    }
}
