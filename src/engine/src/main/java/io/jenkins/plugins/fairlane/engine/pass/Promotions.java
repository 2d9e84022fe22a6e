package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries out Run next. As in Slurm's {@code scontrol top}, a team's tasks for one label trade their priorities, so that
 * other teams find the same ones ahead of them as before. The trade is made once and kept: a priority that was only
 * borrowed in each pass could be borrowed again after every start.
 */
public final class Promotions {
    private final Farm farm;

    public Promotions(Snapshot snapshot) {
        farm = new Farm(snapshot, new Memory());
    }

    /**
     * The tasks that change, each with its new promotion.
     *
     * @param waiting those of the snapshot that still wait, with the promotions that they have by now
     * @param wanted null to undo it
     */
    public List<Task> change(List<Task> waiting, String id, @Nullable Promotion wanted) {
        Task chosen =
                waiting.stream().filter(task -> task.id().equals(id)).findAny().orElse(null);
        if (chosen == null) {
            return List.of();
        }
        List<Claim> claims = waiting.stream()
                .filter(task -> task.isTeammateOf(chosen) && task.label().equals(chosen.label()))
                .filter(task -> task == chosen || task.promotion() != null || trades(task, chosen))
                .map(task -> claim(task, task == chosen ? wanted : task.promotion()))
                .sorted(Comparator.comparingLong((Claim claim) -> Promotion.orderOf(claim.asked(), true))
                        .thenComparingInt(Claim::own)
                        .thenComparingInt(Claim::turn)
                        .thenComparing(Claim::before, Task.BY_SUBMISSION))
                .toList();
        int[] turns = claims.stream().mapToInt(Claim::turn).sorted().toArray();
        List<Task> changed = new ArrayList<>();
        for (int at = 0; at < turns.length; at++) {
            Task before = claims.get(at).before();
            Promotion next = dealt(claims.get(at), turns[at]);
            if (!Objects.equals(next, before.promotion())) {
                changed.add(before.with(next));
            }
        }
        return changed;
    }

    /**
     * One that cannot start has no turn to give, unless the other cannot either, as when their team is at its cap. Nor has an
     * awaited one, for which a running block waits.
     */
    private boolean trades(Task task, Task chosen) {
        return (farm.capOn(task) == null || farm.capOn(chosen) != null)
                && (!farm.shape(task).agents().isEmpty()
                        || farm.shape(chosen).agents().isEmpty())
                && !farm.nesting().isAwaited(task);
    }

    private Claim claim(Task task, @Nullable Promotion asked) {
        return new Claim(task, task.with(asked), priority(task, 0), priority(task, task.nice()));
    }

    private int priority(Task task, int nice) {
        return farm.priorities().aged(task.with(Promotion.ofNice(nice)));
    }

    private @Nullable Promotion dealt(Claim claim, int turn) {
        Task task = claim.asked();
        int aged = farm.priorities().unaged(task) - (int) task.agingSteps(farm.now(), farm.policy());
        int nice = turn == claim.own() ? 0 : turn - aged;
        Promotion asked = task.promotion();
        if (asked != null && asked.isAskedFor() && asked.withinTeam()) {
            return new Promotion(asked.order(), true, nice);
        }
        // A better turn is left over when the task that gave it has gone. Only a request keeps it.
        nice = Math.max(0, nice);
        return asked != null && task.promoted() ? new Promotion(asked.order(), false, nice) : Promotion.ofNice(nice);
    }

    /**
     * @param asked the same task, with what people have asked for now
     * @param own its priority without any trade
     * @param turn the priority that it brings to this one
     */
    private record Claim(Task before, Task asked, int own, int turn) {}
}
