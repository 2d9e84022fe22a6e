package io.jenkins.plugins.fairlane.testing;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;

/** Keeps everything that needs an executor blocked for a while, so that one pass sees several changes at once. */
@Extension
public final class Pause extends QueueTaskDispatcher {
    private volatile boolean on;

    public static void set(boolean on) {
        ExtensionList.lookupSingleton(Pause.class).on = on;
    }

    @Override
    public CauseOfBlockage canRun(Queue.Item item) {
        return on && TicketOffice.needsExecutor(item) ? new Refusal("paused by the test") : null;
    }
}
