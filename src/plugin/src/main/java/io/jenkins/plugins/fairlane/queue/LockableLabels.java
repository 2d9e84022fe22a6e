package io.jenkins.plugins.fairlane.queue;

import hudson.ExtensionList;
import hudson.ExtensionPoint;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableLabel;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Stands between a pass and Lockable Resources, which need not be installed. */
@Restricted(NoExternalUse.class)
public interface LockableLabels extends ExtensionPoint {
    /** Null without that plugin. */
    static @Nullable Map<String, LockableLabel> ifInstalled() {
        ExtensionList<LockableLabels> readers = ExtensionList.lookup(LockableLabels.class);
        return readers.isEmpty() ? null : readers.get(0).latest();
    }

    /** The labels that the policy names, as they were last read. It waits for nothing. */
    Map<String, LockableLabel> latest();

    /** Reads them anew, and asks for a pass if they have changed. Not under the queue lock. */
    void read();
}
