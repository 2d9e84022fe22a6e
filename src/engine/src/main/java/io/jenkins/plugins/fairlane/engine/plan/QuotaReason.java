package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.policy.PerValue;
import io.jenkins.plugins.fairlane.engine.policy.WholeBuilds;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/**
 * A task would exceed a limit that reaches across agents.
 *
 * @param name of the team, the resource or the parameters; empty for the others
 * @param wanted how much the task would take
 */
public record QuotaReason(Kind kind, String name, long wanted, long limit) implements Reason {
    public static QuotaReason of(WholeBuilds.Cap cap) {
        PerValue perValue = cap.perValue();
        return perValue == null ? new QuotaReason(Kind.JOB, "", 1, cap.maxBuilds()) : of(perValue);
    }

    public static QuotaReason of(PerValue cap) {
        String names = cap.names("*") ? "parameters" : String.join(" and ", cap.parameters());
        return new QuotaReason(Kind.JOB, names, 1, cap.maxBuilds());
    }

    @Override
    public String wording() {
        return switch (kind) {
            case BUILD -> "waits because its build has reached maxAgents " + limit;
            case JOB ->
                "waits because its job has reached maxBuilds " + limit
                        + (name.isEmpty() ? "" : " for the same " + name);
            case TEAM -> "waits because team " + name + " has reached maxExecutors " + limit;
            case RESOURCE ->
                "waits for resource " + name + ": it needs " + wanted + " of " + limit
                        + (wanted == 1 ? ", and none is free" : ", and fewer are free");
        };
    }

    @Override
    public Obstacle obstacle() {
        return kind == Kind.JOB ? Obstacle.MAX_BUILDS : Obstacle.QUOTA;
    }

    @Override
    public String contested() {
        return switch (kind) {
            case BUILD -> "its build's cap of " + limit;
            case JOB -> "its job's cap of " + limit + (limit == 1 ? " build" : " builds");
            case TEAM -> "team " + name + "'s cap of " + limit;
            case RESOURCE -> "resource " + name;
        };
    }

    @Override
    public String contenders(Task task) {
        return switch (kind) {
            case BUILD -> task.build().id();
            case JOB -> name.isEmpty() ? task.job() : String.valueOf(task.spec().perValue());
            case TEAM -> task.team().isWithin(name) ? name : "";
            case RESOURCE -> task.resources().of(name) > 0 ? name : "";
        };
    }

    /** Whose limit it is. */
    public enum Kind {
        BUILD,
        JOB,
        TEAM,
        RESOURCE
    }
}
