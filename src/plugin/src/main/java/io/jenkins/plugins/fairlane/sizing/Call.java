package io.jenkins.plugins.fairlane.sizing;

import hudson.model.Computer;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.sizing.agent.Probe;
import io.jenkins.plugins.fairlane.sizing.agent.Reading;
import io.jenkins.plugins.fairlane.sizing.agent.Series;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** One call to an agent. It takes a thread only while it is being written, and none while its answer is due. */
final class Call {
    /** Nobody waits longer for an answer, though one that comes later is still used. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(3);

    private static final Logger LOGGER = Logger.getLogger(Call.class.getName());
    private static final Duration TIME_TO_WRITE = Duration.ofMillis(50);
    private static final double MOST = 1e9;
    private static final int LONGEST_ID = 200;

    final long number;
    final boolean measures;
    final double taken = SchedulerClock.get().now();

    /** The ids of the tasks that it asks about, by their marks. */
    final Map<String, String> tasks;

    private final long began = System.nanoTime();
    private final Future<? extends Future<Reading>> written;
    private volatile @Nullable Reading reading;
    private volatile boolean over;

    Call(VirtualChannel channel, long number, boolean measures, Probe probe, Map<String, String> tasks) {
        this.number = number;
        this.measures = measures;
        this.tasks = tasks;
        this.written = Computer.threadPoolForRemoting.submit(() -> channel.callAsync(probe));
    }

    /** Null until a wait has found a sound answer. */
    @Nullable
    Reading reading() {
        return reading;
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - began);
    }

    /** Lets many calls be written by one thread after the other, unless a channel is stuck. */
    void awaitWritten() throws InterruptedException {
        try {
            written.get(TIME_TO_WRITE.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException failure) {
            LOGGER.log(Level.FINER, "A call to an agent has not been written", failure);
        }
    }

    /** Waits for what is left of the time limit. */
    void await() throws InterruptedException {
        await(TIME_LIMIT.minus(age()).toNanos());
    }

    /** Whether it has been answered, or has failed. */
    boolean isOver() throws InterruptedException {
        await(0);
        return over;
    }

    private void await(long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        try {
            if (over || nanos <= 0 && !(written.isDone() && written.get().isDone())) {
                return;
            }
            Reading answer = written.get(nanos, TimeUnit.NANOSECONDS)
                    .get(Math.max(1, deadline - System.nanoTime()), TimeUnit.NANOSECONDS);
            reading = isSound(answer) ? answer : null;
            over = true;
        } catch (TimeoutException slow) {
            LOGGER.log(Level.FINE, "An agent has not answered in time", slow);
        } catch (ExecutionException | RuntimeException failure) {
            LOGGER.log(Level.FINE, "An agent could not be measured", failure);
            over = true;
        }
    }

    /** A controller does not trust its agents, and these figures are stored and added up. */
    private static boolean isSound(@Nullable Reading answer) {
        return answer != null
                && (Double.isNaN(answer.idleCpus()) || areSound(answer.idleCpus()))
                && isSound(answer.machine())
                && answer.tasks().values().stream().allMatch(Call::isSound);
    }

    private static boolean isSound(Reading.@Nullable OfMachine machine) {
        return machine == null
                || machine.id().length() <= LONGEST_ID
                        && areSound(machine.cpus(), machine.memoryMb(), machine.availableMemoryMb());
    }

    private static boolean isSound(Reading.OfTask task) {
        return areSound(task.seconds(), task.cpuSeconds(), task.cpus(), task.memoryMb(), task.peakMemoryMb())
                && task.series().size() <= Series.MOST_POINTS
                && task.series().stream()
                        .allMatch(point -> areSound(point.second(), point.memoryMb(), point.cpuSeconds()));
    }

    private static boolean areSound(double... figures) {
        return DoubleStream.of(figures).allMatch(figure -> figure >= 0 && figure < MOST);
    }
}
