package io.jenkins.plugins.fairlane.controller;

import hudson.Extension;
import hudson.ExtensionList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import jenkins.util.Timer;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The time that all of Fairlane goes by, in seconds since 1970. It ignores jumps of the system's clock. */
@Extension
@Restricted(NoExternalUse.class)
public final class SchedulerClock {
    private static final long JENKINS_PERIOD_MILLIS = 5000;

    private final long startMillis = System.currentTimeMillis();
    private final long startNanos = System.nanoTime();
    private volatile DoubleSupplier source =
            () -> (startMillis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos)) / 1000.0;

    private volatile double alarm = Double.POSITIVE_INFINITY;
    private @Nullable Future<?> timer;

    public static SchedulerClock get() {
        return ExtensionList.lookupSingleton(SchedulerClock.class);
    }

    public double now() {
        return source.getAsDouble();
    }

    /** Asks for a pass at that time, in place of the one asked for before. Jenkins itself makes one only every 5 s. */
    public void passAt(double time) {
        StateWriter.check();
        if (timer != null) {
            timer.cancel(false);
        }
        alarm = time;
        long millis = (long) Math.ceil(1000 * (time - now()));
        timer = millis < JENKINS_PERIOD_MILLIS
                ? Timer.get().schedule(this::ring, millis + 1, TimeUnit.MILLISECONDS)
                : null;
    }

    /** Lets tests move time by hand. */
    public void setSource(DoubleSupplier source) {
        this.source = source;
        ring();
    }

    private void ring() {
        if (now() >= alarm) {
            StateWriter.requestPass();
        }
    }
}
