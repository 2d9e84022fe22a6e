package io.jenkins.plugins.fairlane.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** For what happens in the background. */
public final class Patience {
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private Patience() {}

    public static void await(String what, Callable<Boolean> condition) throws Exception {
        await(what, Duration.ofMinutes(2), condition);
    }

    public static void await(String what, Duration most, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + most.toNanos();
        // Some conditions load a page, so ask less often as the wait goes on.
        for (long pause = 20; !condition.call(); pause = Math.min(pause + pause / 5, LONGEST_PAUSE_MILLIS)) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("timed out waiting for " + what);
            }
            Thread.sleep(pause);
        }
    }
}
