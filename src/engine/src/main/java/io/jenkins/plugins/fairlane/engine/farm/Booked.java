package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Size;

/**
 * What one task counts for against the cores and the memory of its agent, or against its cloud's quota.
 *
 * @param usedMemoryMb what it was last seen to hold
 * @param unseenMemoryMb the part of a stated or guessed figure that it may hold where it cannot be seen
 * @param occupies whether its agent is no longer empty for it
 */
record Booked(Size size, int usedMemoryMb, int unseenMemoryMb, boolean occupies) {
    static final Booked NOTHING = new Booked(Size.NONE, 0, 0, true);
}
