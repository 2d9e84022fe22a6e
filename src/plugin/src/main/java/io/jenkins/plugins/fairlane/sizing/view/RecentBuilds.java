package io.jenkins.plugins.fairlane.sizing.view;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlocks;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads what a job's latest builds measured from their files, once for each, and loads none of them. */
@Extension
@Restricted(NoExternalUse.class)
public final class RecentBuilds {
    private static final Logger LOGGER = Logger.getLogger(RecentBuilds.class.getName());
    private static final int MOST_BUILDS = 20;

    /** Deleted builds leave gaps. */
    private static final int MOST_NUMBERS = 200;

    private static final int MOST_BLOCKS_KEPT = 40_000;

    private final Cache<Version, List<BlockRow>> known = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_BLOCKS_KEPT)
            .<Version, List<BlockRow>>weigher((version, blocks) -> 1 + blocks.size())
            .expireAfterAccess(Duration.ofHours(1))
            .build();

    static RecentBuilds get() {
        return ExtensionList.lookupSingleton(RecentBuilds.class);
    }

    /** By number: those of the latest builds that have ended and were measured. */
    NavigableMap<Integer, List<BlockRow>> of(Job<?, ?> job) {
        NavigableMap<Integer, List<BlockRow>> builds = new TreeMap<>();
        int next = job.getNextBuildNumber();
        for (int number = next - 1;
                number >= Math.max(1, next - MOST_NUMBERS) && builds.size() < MOST_BUILDS;
                number--) {
            File file = BuildFile.fileOf(job, number).toFile();
            Version version = new Version(file.getPath(), file.lastModified(), file.length());
            if (version.bytes() > 0) {
                List<BlockRow> blocks = known.getIfPresent(version);
                if (blocks == null) {
                    blocks = read(job, number);
                    known.put(version, blocks);
                }
                builds.put(number, blocks);
            }
        }
        builds.values().removeIf(List::isEmpty);
        return builds;
    }

    private static List<BlockRow> read(Job<?, ?> job, int number) {
        try {
            return BuildFile.read(job, number)
                    .filter(build -> build.durationMillis() > 0)
                    .map(build -> build.action(MeasuredBlocks.class))
                    .map(measured ->
                            measured.blocks().stream().map(BlockRow::of).toList())
                    .orElse(List.of());
        } catch (IOException | NumberFormatException damage) {
            LOGGER.log(Level.FINE, damage, () -> "The trend of " + job.getFullName() + " lacks build " + number);
            return List.of();
        }
    }

    private record Version(String file, long modified, long bytes) {}
}
