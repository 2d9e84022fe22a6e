package io.jenkins.plugins.fairlane.controller;

import hudson.model.Computer;
import hudson.security.ACL;
import hudson.security.ACLContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Work that may block, and so belongs neither under the queue lock nor on Jenkins' few timer threads. */
@Restricted(NoExternalUse.class)
public final class Background {
    private Background() {}

    /** Runs it on another thread, to which every job is visible. */
    public static void run(Runnable work) {
        Computer.threadPoolForRemoting.execute(() -> asSystem(work));
    }

    /** The same on this thread. */
    public static void asSystem(Runnable work) {
        ACLContext system = ACL.as2(ACL.SYSTEM2);
        try {
            work.run();
        } finally {
            system.close();
        }
    }
}
