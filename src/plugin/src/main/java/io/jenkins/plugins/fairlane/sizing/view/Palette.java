package io.jenkins.plugins.fairlane.sizing.view;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** @param names those of the blocks that have a colour of their own, in the order of the colours */
@Restricted(NoExternalUse.class)
public record Palette(List<String> names) {
    static final String OTHER = "fl-colour-other";

    /** As many as the style sheet has. */
    private static final int COLOURS = 7;

    /** They go to the blocks that were killed, and then to those that come closest to the most memory or CPU time. */
    static Palette of(Collection<BlockRow> blocks) {
        double memory =
                1 + blocks.stream().mapToInt(BlockRow::peakMemoryMb).max().orElse(0);
        double cpu = 1 + blocks.stream().mapToDouble(BlockRow::cpuSeconds).max().orElse(0);
        return new Palette(blocks.stream()
                .sorted(Comparator.comparing(BlockRow::killed)
                        .thenComparingDouble(block -> Math.max(block.peakMemoryMb() / memory, block.cpuSeconds() / cpu))
                        .reversed())
                .map(BlockRow::name)
                .distinct()
                .limit(COLOURS)
                .sorted()
                .toList());
    }

    /** A class of the style sheet. */
    public String colour(String block) {
        return names.contains(block) ? "fl-colour-" + names.indexOf(block) : OTHER;
    }
}
