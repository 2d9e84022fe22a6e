package io.jenkins.plugins.fairlane.testing;

import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** For what happens in the background. */
public final class Patience {
    private Patience() {}

    public static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!condition.call()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("timed out waiting for " + what);
            }
            Thread.sleep(50);
        }
    }
}
