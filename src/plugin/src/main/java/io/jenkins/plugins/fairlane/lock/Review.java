package io.jenkins.plugins.fairlane.lock;

import io.jenkins.plugins.fairlane.controller.Hook;
import java.util.concurrent.atomic.AtomicInteger;

/** Work in the background that never runs twice at once, and runs once more for all who have asked meanwhile. */
final class Review {
    private final AtomicInteger requests = new AtomicInteger();
    private final Hook.Work work;

    Review(Hook.Work work) {
        this.work = work;
    }

    void request() {
        if (requests.getAndIncrement() == 0) {
            Hook.LOCKS.inBackground(() -> {
                for (int served = requests.get(); served > 0; served = requests.addAndGet(-served)) {
                    Hook.LOCKS.run(work);
                }
            });
        }
    }
}
