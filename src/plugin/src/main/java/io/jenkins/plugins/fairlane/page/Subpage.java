package io.jenkins.plugins.fairlane.page;

import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

import hudson.ExtensionPoint;

/** Something served at {@code /fairlane/NAME}. Viewers have Overall/Read; any further check is its own. */
@Restricted(NoExternalUse.class)
public interface Subpage extends ExtensionPoint {
    String getUrlName();
}
