package io.jenkins.plugins.fairlane.engine.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long one block of one job has taken when it succeeded. */
public final class BlockHistory {
    private static final int LATEST_KEPT = 8;
    private static final int LATEST_PREDICTING = 2;
    private static final double MARGIN = 1.1;

    private final RecentMean mean = new RecentMean();
    private float[] latest = new float[0];
    private @Nullable String lastAgent;
    private float longest;
    private boolean forgotten;

    /** A time that the next run is unlikely to exceed. */
    public double cautiousSeconds() {
        return longest * MARGIN;
    }

    /** The best guess at the next run. */
    public double likelySeconds() {
        int count = Math.min(latest.length, LATEST_PREDICTING);
        double sum = 0;
        for (int i = latest.length - count; i < latest.length; i++) {
            sum += latest[i];
        }
        return sum / count;
    }

    double meanSeconds() {
        return mean.value();
    }

    @Nullable
    String lastAgent() {
        return lastAgent;
    }

    void add(double seconds, @Nullable String agent) {
        mean.add(seconds);
        keep((float) seconds);
        lastAgent = agent;
    }

    void renameAgent(String from, String to) {
        if (from.equals(lastAgent)) {
            lastAgent = to;
        }
    }

    void forget() {
        forgotten = true;
    }

    boolean forgotten() {
        return forgotten;
    }

    SavedMemory.Block save(String name) {
        List<Float> durations = new ArrayList<>(latest.length);
        for (float seconds : latest) {
            durations.add(seconds);
        }
        return new SavedMemory.Block(name, lastAgent, mean.save(), durations);
    }

    static BlockHistory restore(SavedMemory.Block saved) {
        if (saved.latest().isEmpty()) {
            throw new IllegalArgumentException("a block has no durations");
        }
        BlockHistory block = new BlockHistory();
        block.mean.restore(saved.mean());
        saved.latest().forEach(block::keep);
        block.lastAgent = saved.lastAgent();
        return block;
    }

    private void keep(float seconds) {
        latest = Arrays.copyOfRange(latest, latest.length < LATEST_KEPT ? 0 : 1, latest.length + 1);
        latest[latest.length - 1] = seconds;
        longest = 0;
        for (float kept : latest) {
            longest = Math.max(longest, kept);
        }
    }
}
