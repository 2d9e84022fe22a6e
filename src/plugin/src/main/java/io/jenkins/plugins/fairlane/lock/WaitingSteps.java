package io.jenkins.plugins.fairlane.lock;

import hudson.ExtensionList;
import hudson.ExtensionPoint;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Stands between the page and Lockable Resources, which need not be installed. */
@Restricted(NoExternalUse.class)
public interface WaitingSteps extends ExtensionPoint {
    static List<Waiting> all() {
        return ExtensionList.lookup(WaitingSteps.class).stream()
                .flatMap(steps -> steps.latest().stream())
                .toList();
    }

    /** As they were last read, the first to be served first. It waits for nothing. */
    List<Waiting> latest();

    /**
     * A {@code lock} step that waits.
     *
     * @param position in the one queue for all locks, from 1
     * @param task what a block in its place would be, submitted when the step began to wait
     * @param lock what it asks for, in Lockable Resources' words
     * @param lockPriority the step's own, where more goes first; 0 if it sets none
     */
    record Waiting(int position, Task task, String lock, int lockPriority, boolean inversePrecedence) {
        public boolean setsOrder() {
            return lockPriority != 0 || inversePrecedence;
        }
    }
}
