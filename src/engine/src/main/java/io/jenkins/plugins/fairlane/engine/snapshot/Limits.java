package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import org.jspecify.annotations.Nullable;

/**
 * The most that some tasks may take together: on an agent, in a cloud, or under a quota. Where there is no limit, it is
 * {@link Policy#UNLIMITED}.
 *
 * @param named null if named resources are not limited here
 * @param size an agent's as far as it is booked, or a cloud's quota
 */
public record Limits(
        Kind kind, int executors, int load, @Nullable Amounts named, Size size) {
    /** A quota of executors, or of slots. */
    public static Limits of(Kind kind, int count) {
        return new Limits(kind, count, Policy.UNLIMITED, null, Size.NONE);
    }

    /** What is left once so many executors are set aside, each with room for a task of this load. */
    public Limits without(int kept, int loadOfEach) {
        int loadLeft = load == Policy.UNLIMITED ? load : (int) Math.max(0, load - (long) kept * loadOfEach);
        return new Limits(kind, Math.max(0, executors - kept), loadLeft, named, size);
    }

    public Limits plus(Amounts more) {
        return named == null || more.isEmpty() ? this : new Limits(kind, executors, load, named.plus(more), size);
    }

    /** What is limited. */
    public enum Kind {
        AGENT,
        /** An agent that serves one build at a time. */
        EXCLUSIVE_AGENT,
        /** Each task takes one slot, and gets named resources of its own, as with a cloud's agents. */
        SLOTS,
        /** Tasks on any agents, so exclusivity does not matter. */
        QUOTA
    }
}
