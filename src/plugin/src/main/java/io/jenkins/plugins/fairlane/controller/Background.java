package io.jenkins.plugins.fairlane.controller;

import hudson.model.Computer;
import hudson.security.ACL;
import hudson.security.ACLContext;
import java.util.Optional;
import jenkins.model.Jenkins;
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

    /** The same for work that the queue waits for, which is followed by a pass. */
    public static void runAndPass(Runnable work) {
        run(() -> {
            try {
                work.run();
            } finally {
                Optional.ofNullable(Jenkins.getInstanceOrNull())
                        .ifPresent(jenkins -> jenkins.getQueue().scheduleMaintenance());
            }
        });
    }

    /** Runs it on this thread, with every job visible. */
    public static void asSystem(Runnable work) {
        ACLContext system = ACL.as2(ACL.SYSTEM2);
        try {
            work.run();
        } finally {
            system.close();
        }
    }
}
