package io.jenkins.plugins.fairlane.pipeline;

import java.io.IOException;
import org.jenkinsci.plugins.workflow.cps.CpsThread;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The build whose script runs on this thread, for code that a script calls without a step's context. */
@Restricted(NoExternalUse.class)
public final class CallingBuild {
    private CallingBuild() {}

    /** Does nothing on other threads, or while the feature that checks these internals is off. */
    public static void println(String line) throws IOException {
        CpsThread thread = Feature.PREEMPTION.isOn() ? CpsThread.current() : null;
        if (thread != null) {
            thread.getExecution().getOwner().getListener().getLogger().println(line);
        }
    }
}
