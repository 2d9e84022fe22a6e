package io.jenkins.plugins.fairlane.engine.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * What Run next has done to a task: it was asked for, or it has given its turn to one that was.
 *
 * @param order of the requests, the least first
 * @param withinTeam whether it goes only ahead of its own team's tasks, when that team has its turn
 * @param nice is added to its priority, as by Slurm's {@code scontrol top}
 */
public record Promotion(long order, boolean withinTeam, int nice) {
    private static final long UNASKED = Long.MAX_VALUE;

    public Promotion(long order, boolean withinTeam) {
        this(order, withinTeam, 0);
    }

    /** For a task that nobody has asked for. */
    public static @Nullable Promotion ofNice(int nice) {
        return nice == 0 ? null : new Promotion(UNASKED, true, nice);
    }

    public static boolean isAskedFor(Task task) {
        return task.promotion() != null && task.promotion().isAskedFor();
    }

    public static boolean hasTakenATurn(@Nullable Promotion promotion) {
        return promotion != null && promotion.nice < 0;
    }

    public boolean isAskedFor() {
        return order != UNASKED;
    }

    /** For sorting: after every task that has such a promotion, if it has none. */
    public static long orderOf(Task task, boolean withinTeam) {
        Promotion promotion = task.promotion();
        return promotion == null || promotion.withinTeam != withinTeam ? UNASKED : promotion.order;
    }
}
