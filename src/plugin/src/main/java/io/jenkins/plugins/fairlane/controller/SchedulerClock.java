package io.jenkins.plugins.fairlane.controller;

import hudson.Extension;
import hudson.ExtensionList;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The time that all of Fairlane goes by, in seconds since 1970. It ignores jumps of the system's clock. */
@Extension
@Restricted(NoExternalUse.class)
public final class SchedulerClock {
    private final long startMillis = System.currentTimeMillis();
    private final long startNanos = System.nanoTime();
    private volatile DoubleSupplier source =
            () -> (startMillis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos)) / 1000.0;

    public static SchedulerClock get() {
        return ExtensionList.lookupSingleton(SchedulerClock.class);
    }

    public double now() {
        return source.getAsDouble();
    }

    /** Lets tests move time by hand. */
    public void setSource(DoubleSupplier source) {
        this.source = source;
    }
}
