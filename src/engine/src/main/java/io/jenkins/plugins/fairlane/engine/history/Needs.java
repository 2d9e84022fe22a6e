package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.policy.Size;

/**
 * What a task is expected to take of an agent.
 *
 * @param size as far as it is stated or has been learned
 * @param atLeast where nothing else is known, what pull requests have needed, or runs that were seen in part. That may raise a guess, and never lowers it
 */
public record Needs(Size size, Size atLeast) {
    public static final Needs UNKNOWN = new Needs(Size.NONE, Size.NONE);

    /** The figures that there is reason to wait for; 0 where there is none. */
    public Size known() {
        return size.orElse(atLeast);
    }

    /** @param guess what a task books of which nothing is known */
    public Size orElse(Size guess) {
        return size.orElse(guess.max(atLeast));
    }
}
