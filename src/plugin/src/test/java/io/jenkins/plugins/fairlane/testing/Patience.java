package io.jenkins.plugins.fairlane.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** For what happens in the background. */
public final class Patience {
    private Patience() {}

    public static void await(String what, Callable<Boolean> condition) throws Exception {
        await(what, Duration.ofMinutes(2), condition);
    }

    public static void await(String what, Duration most, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + most.toNanos();
        while (!condition.call()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("timed out waiting for " + what);
            }
            Thread.sleep(20);
        }
    }
}
