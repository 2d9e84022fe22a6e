package io.jenkins.plugins.fairlane.testing;

import hudson.model.queue.CauseOfBlockage;

/** A cause of blockage for tests' own dispatchers. */
public final class Refusal extends CauseOfBlockage {
    private final String text;

    public Refusal(String text) {
        this.text = text;
    }

    @Override
    public String getShortDescription() {
        return text;
    }
}
