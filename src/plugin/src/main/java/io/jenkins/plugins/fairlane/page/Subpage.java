package io.jenkins.plugins.fairlane.page;

import hudson.ExtensionPoint;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Something served at {@code /fairlane/NAME}. Viewers have Overall/Read; any further check is its own. */
@Restricted(NoExternalUse.class)
public interface Subpage extends ExtensionPoint {
    String getUrlName();
}
