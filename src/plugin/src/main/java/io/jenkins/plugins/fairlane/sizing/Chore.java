package io.jenkins.plugins.fairlane.sizing;

import io.jenkins.plugins.fairlane.controller.Hook;
import java.util.concurrent.atomic.AtomicBoolean;

/** Work in the background that runs once more, however often it is asked for while it runs. */
final class Chore {
    private final AtomicBoolean due = new AtomicBoolean();

    void request(Hook.Work work) {
        if (!due.getAndSet(true)) {
            Hook.SAMPLING.inBackground(() -> run(work));
        }
    }

    private synchronized void run(Hook.Work work) throws Exception {
        due.set(false);
        work.run();
    }
}
