package io.jenkins.plugins.fairlane.push;

import hudson.ExtensionPoint;
import hudson.model.Run;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Stands between Fairlane and a plugin for locks, which need not be installed. */
@Restricted(NoExternalUse.class)
public interface LockHolders extends ExtensionPoint {
    /** The builds that hold a lock which another waits for. Not under the queue lock. */
    List<Run<?, ?>> waitedFor();
}
