package io.jenkins.plugins.fairlane.testing;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlock;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlocks;
import io.jenkins.plugins.fairlane.ticket.Measured;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Figures for a build, as if its processes had been measured. */
public final class StoredBlocks {
    private StoredBlocks() {}

    /** A block of 100 s on agent a1, whose memory rises to its peak in ten steps. */
    public static MeasuredBlock block(String name, int startSecond, int peakMemoryMb, double cpus, boolean killed) {
        List<MeasuredBlock.Point> series = IntStream.rangeClosed(1, 10)
                .mapToObj(step -> new MeasuredBlock.Point(10 * step, peakMemoryMb * step / 10, cpus))
                .toList();
        Measured used = new Measured(100, 100 * cpus, peakMemoryMb, true, killed);
        return new MeasuredBlock(name, name, "a1", Instant.ofEpochSecond(startSecond), used, killed, series);
    }

    public static void store(Run<?, ?> run, MeasuredBlock... blocks) throws IOException {
        List.of(blocks).forEach(block -> MeasuredBlocks.add(run, block));
        run.save();
    }
}
