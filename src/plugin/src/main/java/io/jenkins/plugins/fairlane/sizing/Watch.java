package io.jenkins.plugins.fairlane.sizing;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.sizing.agent.Reading;
import io.jenkins.plugins.fairlane.ticket.Measured;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A task that is being measured.
 *
 * @param mark what its processes are known by
 * @param fromStart whether its agent has been measuring it since its first step
 */
record Watch(String mark, boolean fromStart, long beganNanos) {
    /** A new agent first loads classes. It misses only the processes that end meanwhile. */
    private static final double LATEST_START_SECONDS = 15;

    static Watch begin(String mark, boolean fromStart) {
        return new Watch(mark, fromStart, System.nanoTime());
    }

    Watch interrupted() {
        return new Watch(mark, false, beganNanos);
    }

    /** @param last whether the figures are of its end, which is now */
    Result result(Reading.OfTask figures, boolean last, int agentMemoryMb) {
        double elapsed = (System.nanoTime() - beganNanos) / 1e9;
        boolean whole = fromStart && last && figures.seconds() >= elapsed - LATEST_START_SECONDS;
        double seconds = whole ? elapsed : figures.seconds();
        List<MeasuredBlock.Point> series = new ArrayList<>();
        double before = 0;
        for (Reading.Point point : figures.series()) {
            double length = Math.max(1, point.second() - before);
            series.add(new MeasuredBlock.Point(point.second(), point.memoryMb(), point.cpuSeconds() / length));
            before = point.second();
        }
        SchedulerClock clock = SchedulerClock.get();
        return new Result(
                new Measured(seconds, figures.cpuSeconds(), figures.peakMemoryMb(), whole, figures.lostProcess()),
                clock.toWall(clock.now() - (last ? seconds : elapsed)),
                series,
                agentMemoryMb);
    }

    /** @param agentMemoryMb as measured */
    record Result(Measured used, Instant started, List<MeasuredBlock.Point> series, int agentMemoryMb) {}
}
