package io.jenkins.plugins.fairlane.engine.snapshot;

/**
 * Someone has asked for a task to run next.
 *
 * @param order of the requests, the least first
 * @param withinTeam whether it goes only ahead of its own team's tasks, when that team has its turn
 */
public record Promotion(long order, boolean withinTeam) {
    /** For sorting: after every task that has such a promotion, if it has none. */
    public static long orderOf(Task task, boolean withinTeam) {
        Promotion promotion = task.promotion();
        return promotion == null || promotion.withinTeam != withinTeam ? Long.MAX_VALUE : promotion.order;
    }
}
