package io.jenkins.plugins.fairlane.engine.policy;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A team or a folder in the tree of shares, as in Slurm's Fair Tree. The tasks of one account form one queue.
 *
 * @param name a team's, or a folder's with that of its parent before it. No other account has it
 * @param ownWeight with which its own jobs stand among its children; its weight if it can have none
 */
public record Account(
        String name,
        double weight,
        double ownWeight,
        @Nullable Account parent) {
    /** A folder that lies deeper shares as the one above it. */
    public static final int MOST_LEVELS = 8;

    /** Without fairShare. */
    static final Account OF_ALL = new Account("(all teams)", 1, 1, null);

    public Account {
        // As in the history, so that a pass's many look-ups end at the first comparison.
        name = name.intern();
    }

    /** The full names of the folders between a job and its top-level folder that share by themselves, outermost first. */
    public static List<String> foldersOf(String job) {
        List<String> folders = new ArrayList<>();
        int end = job.indexOf('/', job.indexOf('/') + 1);
        for (int level = 1; end >= 0 && level < MOST_LEVELS; level++) {
            folders.add(job.substring(0, end));
            end = job.indexOf('/', end + 1);
        }
        return folders;
    }

    /** 1 at the top. */
    public int depth() {
        return parent == null ? 1 : parent.depth() + 1;
    }

    /** The account above it at a level, counted from 0; itself if it lies no deeper. */
    public Account at(int level) {
        return parent == null || depth() <= level + 1 ? this : parent.at(level);
    }

    /** How many levels from the top both lie in. At the next they compete, unless they are the same. */
    public int levelsSharedWith(Account other) {
        int most = Math.min(depth(), other.depth());
        int level = 0;
        while (level < most && at(level).name.equals(other.at(level).name)) {
            level++;
        }
        return level;
    }

    /** Below its last level, that of its own jobs. */
    public double weightAt(int level) {
        return level < depth() ? at(level).weight : ownWeight;
    }
}
