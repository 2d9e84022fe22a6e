package io.jenkins.plugins.fairlane.engine.history;

import org.jspecify.annotations.Nullable;

/**
 * What backfill remembers of one blocked task.
 *
 * @param queueLength how many tasks waited when it was first blocked; 0 if that was never needed
 * @param holdsOthers whether another task has been held back for it
 */
public record BackfillState(
        int overtakes,
        int queueLength,
        boolean holdsOthers,
        @Nullable Double reservedTime,
        @Nullable String reservedAgent) {
    static final BackfillState NEW = new BackfillState(0, 0, false, null, null);

    BackfillState overtaken() {
        return new BackfillState(overtakes + 1, queueLength, holdsOthers, reservedTime, reservedAgent);
    }

    BackfillState blockedAmong(int waiting) {
        return new BackfillState(overtakes, waiting, holdsOthers, reservedTime, reservedAgent);
    }

    BackfillState holding() {
        return new BackfillState(overtakes, queueLength, true, reservedTime, reservedAgent);
    }

    BackfillState reserved(@Nullable String agent, double time) {
        return new BackfillState(overtakes, queueLength, holdsOthers, time, agent);
    }

    /** The count is for the task's life; everything else ends with its wait. */
    BackfillState started() {
        return new BackfillState(overtakes, queueLength, false, null, null);
    }
}
