package io.jenkins.plugins.fairlane.sizing;

import hudson.model.InvisibleAction;
import hudson.model.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What a build's blocks used, stored with the build. Of very many it keeps those that were killed, and the largest. */
@Restricted(NoExternalUse.class)
public final class MeasuredBlocks extends InvisibleAction {
    static final int MOST_BLOCKS = 500;
    static final int MOST_SERIES = 20;

    private static final Comparator<MeasuredBlock> BY_INTEREST =
            Comparator.comparing(MeasuredBlock::killed).thenComparingInt(MeasuredBlock::peakMemoryMb);

    /** Replaced and never changed, since the build may be saved at any moment. Null in a damaged file. */
    private volatile @Nullable List<MeasuredBlock> blocks;

    private int omitted;

    /** Null if no process of the build has been measured. */
    public static @Nullable MeasuredBlocks of(Run<?, ?> run) {
        return run.getAction(MeasuredBlocks.class);
    }

    /** A build's blocks end on one thread. It is saved when Jenkins next saves the build. */
    public static void add(Run<?, ?> run, MeasuredBlock block) {
        MeasuredBlocks stored = of(run);
        if (stored == null) {
            stored = new MeasuredBlocks();
            stored.add(block);
            run.addAction(stored);
        } else {
            stored.add(block);
        }
    }

    /** In the order in which they ended. */
    public List<MeasuredBlock> blocks() {
        List<MeasuredBlock> known = blocks;
        return known == null ? List.of() : Collections.unmodifiableList(known);
    }

    /** How many more were measured. */
    public synchronized int omitted() {
        return omitted;
    }

    synchronized void add(MeasuredBlock block) {
        List<MeasuredBlock> next = new ArrayList<>(blocks());
        next.add(block);
        if (next.size() > MOST_BLOCKS) {
            next.remove(Collections.min(next, BY_INTEREST));
            omitted++;
        }
        List<MeasuredBlock> charted =
                next.stream().filter(MeasuredBlock::hasSeries).toList();
        if (charted.size() > MOST_SERIES) {
            MeasuredBlock least = Collections.min(charted, BY_INTEREST);
            next.set(next.indexOf(least), least.withoutSeries());
        }
        blocks = next;
    }
}
