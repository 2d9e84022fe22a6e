package io.jenkins.plugins.fairlane.ticket;

import hudson.model.InvisibleAction;

/** How long a Pipeline was blocked before its build began. It takes no executor itself, so that counts towards its first block's wait. */
final class BlockedStart extends InvisibleAction {
    final double since;
    private double seconds;

    BlockedStart(double since) {
        this.since = since;
    }

    synchronized void end(double now) {
        seconds = Math.max(0, now - since);
    }

    /** 0 from the second time on. */
    synchronized double take() {
        double taken = seconds;
        seconds = 0;
        return taken;
    }
}
