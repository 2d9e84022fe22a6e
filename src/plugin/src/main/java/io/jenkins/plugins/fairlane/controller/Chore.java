package io.jenkins.plugins.fairlane.controller;

import java.util.concurrent.atomic.AtomicInteger;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Work in the background that never runs twice at once, and runs once more for all who have asked meanwhile. */
@Restricted(NoExternalUse.class)
public final class Chore {
    private final AtomicInteger requests = new AtomicInteger();
    private final Hook hook;
    private final Hook.Work work;

    public Chore(Hook hook, Hook.Work work) {
        this.hook = hook;
        this.work = work;
    }

    public void request() {
        if (requests.getAndIncrement() == 0) {
            hook.inBackground(() -> {
                for (int served = requests.get(); served > 0; served = requests.addAndGet(-served)) {
                    hook.run(work);
                }
            });
        }
    }
}
