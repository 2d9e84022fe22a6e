package io.jenkins.plugins.fairlane.sizing.view;

import hudson.Extension;
import hudson.model.Actionable;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.ActionFactory;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlock;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlocks;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** On a build's page and in its API: the memory and the CPU of each block that has ended. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class BuildFigures extends BlocksView {
    private static final int MOST_KILLED_NAMED = 3;

    private final List<MeasuredBlock> blocks;
    private final int omitted;

    private BuildFigures(Job<?, ?> job, MeasuredBlocks measured) {
        super(job);
        blocks = measured.blocks();
        omitted = measured.omitted();
    }

    /** Those that were killed come first, and then the largest. */
    @Exported
    public List<BlockRow> getMeasuredBlocks() {
        return blocks.stream()
                .map(BlockRow::of)
                .sorted(Comparator.comparing(BlockRow::killed)
                        .thenComparingInt(BlockRow::peakMemoryMb)
                        .reversed())
                .toList();
    }

    /** How many smaller ones the build has not kept. */
    @Exported
    public int getOmittedBlocks() {
        return omitted;
    }

    public String sentence() {
        String peak = memory(
                blocks.stream().mapToInt(MeasuredBlock::peakMemoryMb).max().orElse(0));
        String cpu = span(blocks.stream().mapToDouble(MeasuredBlock::cpuSeconds).sum());
        return blocks.size() == 1
                ? "Used up to " + peak + " of memory, and " + cpu + " of CPU time."
                : blocks.size() + " blocks used up to " + peak + " of memory each, and " + cpu + " of CPU time in all.";
    }

    /** Null if no block was. */
    public @Nullable String killed() {
        List<String> killed = getMeasuredBlocks().stream()
                .filter(BlockRow::killed)
                .map(block ->
                        title(block.name()) + " on " + block.agent() + " (peak " + memory(block.peakMemoryMb()) + ")")
                .toList();
        return killed.isEmpty() ? null : "Killed for memory: " + Numbers.few(killed, MOST_KILLED_NAMED) + ".";
    }

    public Palette palette() {
        return Palette.of(getMeasuredBlocks());
    }

    public ChartPair charts(Palette palette) {
        return new UseOverTime(blocks, palette).charts(this::title);
    }

    /** How many have no series, and are drawn flat. */
    public long flat() {
        return blocks.stream().filter(block -> block.series().isEmpty()).count();
    }

    @Extension
    public static final class Factory extends ActionFactory<Actionable, BuildFigures> {
        public Factory() {
            super(Actionable.class, BuildFigures.class);
        }

        @Override
        public Collection<BuildFigures> createFor(Actionable target) {
            if (target instanceof Run<?, ?> build) {
                MeasuredBlocks measured = MeasuredBlocks.of(build);
                if (measured != null && !measured.blocks().isEmpty()) {
                    return List.of(new BuildFigures(build.getParent(), measured));
                }
            }
            return List.of();
        }
    }
}
