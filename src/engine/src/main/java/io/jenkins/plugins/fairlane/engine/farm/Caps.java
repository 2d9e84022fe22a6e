package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.QuotaReason;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.PerValue;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The quotas of builds, jobs and teams. Unlike a task that lacks room, one at its cap reserves and preempts nothing. */
final class Caps {
    private static final Resources NOTHING = new Resources();

    private final Map<String, Resources> builds = new HashMap<>();
    private final Map<String, Resources> teams = new HashMap<>();

    /** Each build that holds an executor takes one of its job's slots. */
    private final Map<String, Resources> jobs = new HashMap<>();

    /** For each value of some parameters, how many tasks each build runs. */
    private final Map<PerValue.Quota, Map<String, Integer>> values = new HashMap<>();

    void count(Task task, int sign) {
        Resources build = builds.computeIfAbsent(task.build().id(), absent -> new Resources());
        long before = build.executors();
        build.count(task, Amounts.NONE, true, sign);
        for (Team team = task.team(); team != null; team = team.parent()) {
            teams.computeIfAbsent(team.name(), absent -> new Resources()).count(task, Amounts.NONE, true, sign);
        }
        if (task.spec().perValue() != null) {
            values.computeIfAbsent(task.spec().perValue(), absent -> new HashMap<>())
                    .merge(task.build().id(), sign, (one, other) -> one + other == 0 ? null : one + other);
        }
        if (before == 0 || build.executors() == 0) {
            jobs.computeIfAbsent(task.job(), absent -> new Resources()).countSlots(sign, 0);
        }
    }

    /** The cap that the task would exceed. */
    @Nullable
    Reason reached(Task task) {
        TaskSpec spec = task.spec();
        Resources build = builds.getOrDefault(task.build().id(), NOTHING);
        if (exceeds(task, build, executors(task, spec.maxAgents()))) {
            return new QuotaReason(QuotaReason.Kind.BUILD, "", task.executors(), spec.maxAgents());
        }
        if (build.executors() == 0
                && exceeds(
                        task, jobs.getOrDefault(task.job(), NOTHING), Limits.of(Limits.Kind.SLOTS, spec.maxBuilds()))) {
            return new QuotaReason(QuotaReason.Kind.JOB, "", 1, spec.maxBuilds());
        }
        PerValue.Quota quota = spec.perValue();
        Map<String, Integer> alike = values.getOrDefault(quota, Map.of());
        if (quota != null
                && alike.size() >= quota.limit().maxBuilds()
                && !alike.containsKey(task.build().id())) {
            return QuotaReason.of(quota.limit());
        }
        for (Team team = task.team(); team != null; team = team.parent()) {
            if (exceeds(task, teams.getOrDefault(team.name(), NOTHING), executors(task, team.maxExecutors()))) {
                return new QuotaReason(QuotaReason.Kind.TEAM, team.name(), task.executors(), team.maxExecutors());
            }
        }
        return null;
    }

    /** A task that needs more executors than the whole cap may still run alone, or it would wait for ever. */
    private static Limits executors(Task task, int cap) {
        return Limits.of(Limits.Kind.QUOTA, Math.max(cap, task.executors()));
    }

    private static boolean exceeds(Task task, Resources held, Limits cap) {
        return held.shortageFor(task, cap, 0) != Resources.Shortage.NONE;
    }
}
