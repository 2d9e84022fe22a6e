package io.jenkins.plugins.fairlane.engine.history;

import org.jspecify.annotations.Nullable;

/**
 * What backfill remembers of one blocked task.
 *
 * @param queueLength how many tasks waited when it was first blocked; 0 if that was never needed
 * @param holdsOthers whether another task has been held back for it
 */
public record Standing(
        int overtakes,
        int queueLength,
        boolean holdsOthers,
        @Nullable Double promisedTime,
        @Nullable String promisedAgent) {
    static final Standing NEW = new Standing(0, 0, false, null, null);

    Standing overtaken() {
        return new Standing(overtakes + 1, queueLength, holdsOthers, promisedTime, promisedAgent);
    }

    Standing blockedAmong(int waiting) {
        return new Standing(overtakes, waiting, holdsOthers, promisedTime, promisedAgent);
    }

    Standing holding() {
        return new Standing(overtakes, queueLength, true, promisedTime, promisedAgent);
    }

    Standing promised(String agent, double time) {
        return new Standing(overtakes, queueLength, holdsOthers, time, agent);
    }

    /** The count is for the task's life; everything else ends with its wait. */
    Standing started() {
        return new Standing(overtakes, queueLength, false, null, null);
    }
}
