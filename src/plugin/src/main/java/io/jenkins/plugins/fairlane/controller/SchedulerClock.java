package io.jenkins.plugins.fairlane.controller;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import jenkins.model.Jenkins;
import jenkins.util.Timer;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The time that all of Fairlane goes by and stores, in seconds. It is the wall clock's time since 1970 without the
 * steps that the wall clock has made, so a difference of two times is a duration, also across restarts.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class SchedulerClock {
    private static final long JENKINS_PERIOD_MILLIS = 5000;

    /** Less than this is drift, until it has added up. */
    private static final double LEAST_STEP_SECONDS = 1;

    private final ClockSteps steps = new ClockSteps(Jenkins.get().getRootDir().toPath());
    private volatile Source source = start(() -> System.currentTimeMillis() / 1000.0, () -> System.nanoTime() / 1e9);
    private double lastCompared = source.now();
    private volatile double alarm = Double.POSITIVE_INFINITY;
    private @Nullable Future<?> timer;

    public static SchedulerClock get() {
        return ExtensionList.lookupSingleton(SchedulerClock.class);
    }

    public double now() {
        return source.now();
    }

    /** A time by the wall clock as it is set now. Hours and all that people are shown go by this. */
    public Instant toWall(double time) {
        followWall();
        return instant(time + steps.ahead());
    }

    /** The inverse of {@link #toWall}. */
    public double timeAt(Instant wall) {
        followWall();
        return wall.toEpochMilli() / 1000.0 - steps.ahead();
    }

    /** What the wall clock showed at a time, which no later step changes. */
    public Instant shownAt(double time) {
        followWall();
        return instant(time + steps.aheadAt(time));
    }

    /** The time at which Jenkins read this from the wall clock. */
    public double timeOfStamp(long millis) {
        followWall();
        return steps.timeOf(millis / 1000.0, now() + LEAST_STEP_SECONDS);
    }

    /** How much time passed between two of Jenkins' readings of the wall clock. */
    public double secondsBetween(long earlierMillis, long laterMillis) {
        return Math.max(0, rounded(timeOfStamp(laterMillis) - timeOfStamp(earlierMillis)));
    }

    @Terminator
    public static void saveBeforeShutdown() {
        get().steps.save();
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

    /** Lets tests move time by hand. The time is taken from the wall clock anew, as at a start of Jenkins. */
    public void setSource(DoubleSupplier wall, DoubleSupplier monotonic) {
        synchronized (this) {
            followWall();
            source = start(wall, monotonic);
            lastCompared = now();
        }
        ring();
    }

    private Source start(DoubleSupplier wall, DoubleSupplier monotonic) {
        return new Source(wall, monotonic, rounded(wall.getAsDouble() - steps.ahead() - monotonic.getAsDouble()));
    }

    /** The wall clock is read between two readings of the other, so that a pause of this thread is no step. */
    private synchronized void followWall() {
        double before = now();
        double wall = source.wall().getAsDouble();
        double after = now();
        double expected = wall - steps.ahead();
        if (expected < Math.min(before, after) - LEAST_STEP_SECONDS
                || expected > Math.max(before, after) + LEAST_STEP_SECONDS) {
            steps.add(lastCompared, rounded(wall - after));
            Hook.HOUSEKEEPING.inBackground(steps::save);
        }
        lastCompared = after;
    }

    private static double rounded(double seconds) {
        return Math.round(1000 * seconds) / 1000.0;
    }

    private static Instant instant(double seconds) {
        return Instant.ofEpochMilli(Math.round(1000 * seconds));
    }

    private void ring() {
        if (now() >= alarm) {
            StateWriter.requestPass();
        }
    }

    private record Source(DoubleSupplier wall, DoubleSupplier monotonic, double origin) {
        double now() {
            return origin + monotonic.getAsDouble();
        }
    }
}
