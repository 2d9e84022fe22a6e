package io.jenkins.plugins.fairlane.testing;

import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import java.util.function.DoubleSupplier;

/** The time that a test moves through its {@link TestFarm}. It outlives a restart of Jenkins in this JVM. */
public final class TestClock {
    /** Friday, 15 January 2027, 8:00 UTC. */
    public static final double START = 1_800_000_000;

    private static volatile double now = START;
    private static volatile double stepped;

    private TestClock() {}

    /** The scheduler's time, in seconds since 1970. */
    public static double now() {
        return now;
    }

    /** Seconds since the test began. */
    public static double elapsed() {
        return now - START;
    }

    /** Has Fairlane go by this clock. */
    public static void install() {
        SchedulerClock.get().setSource(() -> now + stepped, () -> now);
    }

    static void advance(double seconds) {
        now += seconds;
        // This rings the scheduler's alarm if it is due.
        install();
    }

    /** For between two sessions. The next Jenkins goes by this clock from its first pass on. */
    public static void passWhileDown(double seconds) {
        now += seconds;
        Problems.setOnEntry(hook -> {
            if (hook == Hook.SORTER) {
                Problems.setOnEntry(any -> {});
                install();
            }
        });
    }

    /** Sets the wall clock forward or back while no time passes. */
    static void step(double seconds) {
        stepped += seconds;
    }

    static void reset() {
        now = START;
        stepped = 0;
    }

    /** Gives the scheduler a time whose wall clock makes no steps. */
    public static void follow(DoubleSupplier time) {
        SchedulerClock.get().setSource(time, time);
    }
}
