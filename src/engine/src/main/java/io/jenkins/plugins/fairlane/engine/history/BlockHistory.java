package io.jenkins.plugins.fairlane.engine.history;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How long one block of one job has taken when it succeeded. Immutable, but for {@link #mean}. */
public final class BlockHistory {
    public static final int LATEST_KEPT = 8;

    private static final double MARGIN = 1.1;

    private final String name;
    private final CurrentMean mean;
    private final SavedMemory.Mean savedMean;
    private final float[] latest;
    private final @Nullable String lastAgent;
    private final float shortest;
    private final float longest;

    private BlockHistory(String name, CurrentMean mean, float[] durations, @Nullable String lastAgent) {
        this.name = name;
        this.mean = mean;
        this.savedMean = mean.latest;
        this.latest = Arrays.copyOfRange(durations, Math.max(0, durations.length - LATEST_KEPT), durations.length);
        this.lastAgent = lastAgent;
        DoubleSummaryStatistics runs =
                IntStream.range(0, latest.length).mapToDouble(at -> latest[at]).summaryStatistics();
        this.shortest = (float) runs.getMin();
        this.longest = (float) runs.getMax();
    }

    /** A block that has yet to get its first duration. Many jobs have blocks of the same name. */
    static BlockHistory named(String name) {
        return new BlockHistory(name.intern(), new CurrentMean(SavedMemory.Mean.NONE), new float[0], null);
    }

    /** A time that the next run is unlikely to exceed. */
    public double cautiousSeconds() {
        return longest * MARGIN;
    }

    /** The best guess at the next run: the mean of the last two. */
    public double likelySeconds() {
        int last = latest.length - 1;
        return last == 0 ? latest[last] : ((double) latest[last - 1] + latest[last]) / 2;
    }

    /** Whether any of its latest runs was that quick. */
    boolean hasEndedWithin(double seconds) {
        return shortest <= (float) seconds;
    }

    String name() {
        return name;
    }

    CurrentMean mean() {
        return mean;
    }

    @Nullable
    String lastAgent() {
        return lastAgent;
    }

    BlockHistory with(double seconds, @Nullable String agent) {
        float[] durations = Arrays.copyOf(latest, latest.length + 1);
        durations[latest.length] = (float) seconds;
        mean.latest = mean.latest.plus(seconds);
        return new BlockHistory(name, mean, durations, agent);
    }

    BlockHistory renameAgent(String from, String to) {
        return from.equals(lastAgent) ? new BlockHistory(name, mean, latest, to) : this;
    }

    SavedMemory.Block save() {
        List<Float> durations =
                IntStream.range(0, latest.length).mapToObj(at -> latest[at]).toList();
        return new SavedMemory.Block(name, lastAgent, savedMean, durations);
    }

    static BlockHistory restore(SavedMemory.Block saved) {
        if (saved.latest().isEmpty()) {
            throw new IllegalArgumentException("a block has no durations");
        }
        float[] durations = new float[saved.latest().size()];
        for (int at = 0; at < durations.length; at++) {
            durations[at] = saved.latest().get(at);
        }
        CurrentMean mean = new CurrentMean(Objects.requireNonNull(saved.mean()));
        return new BlockHistory(saved.name().intern(), mean, durations, saved.lastAgent());
    }

    /** All versions of a block share it, so that agents' samples can follow it. Saving uses only its identity. */
    static final class CurrentMean {
        SavedMemory.Mean latest;

        CurrentMean(SavedMemory.Mean first) {
            latest = first;
        }
    }
}
