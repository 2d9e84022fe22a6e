package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;

/** Works out a plan's wake-ups and time-outs by asking each waiting task. */
final class PlainPeriods {
    private PlainPeriods() {}

    static Plan of(Plan plan, Farm farm, Backfill backfill, boolean preemptionHeld) {
        double now = farm.now();
        boolean orderMatters = preemptionHeld
                || plan.waits().stream()
                        .anyMatch(wait -> wait.reason().obstacle().dependsOnOrder());
        List<Double> ends = new ArrayList<>(List.of(orderMatters ? backfill.nextChange() : now));
        ends.add(plan.verdicts().isEmpty() ? now : farm.sizes().nextLapse());
        List<Wait> timedOut = new ArrayList<>();
        for (Wait wait : plan.waits()) {

            if (wait.reason().obstacle() != Obstacle.ORDERED) {
                ends.addAll(endsOf(wait.task(), farm, orderMatters));
                if (wait.task().timesOutAt() <= now + Task.TIME_TOLERANCE && !isTaker(wait, plan, farm)) {
                    timedOut.add(wait);
                }
            }
        }
        farm.memory().evictions().forEach((victim, eviction) -> {
            if (farm.snapshot().running().stream()
                    .anyMatch(run ->
                            run.task().id().equals(victim) && run.task().preemptions() == eviction.preemptions())) {
                ends.add(eviction.made() + 600);
            }
        });
        farm.snapshot().waiting().stream()
                .flatMap(task -> farm.label(task.label()).agents().stream())
                .filter(AgentState::resting)
                .forEach(agent -> ends.add(
                        agent.restsUntil() > now + Task.TIME_TOLERANCE
                                ? agent.restsUntil()
                                : now + farm.policy().halfLifeSeconds()));
        double first = ends.stream()
                .filter(end -> end > now + Task.TIME_TOLERANCE)
                .reduce(Double.POSITIVE_INFINITY, Math::min);
        boolean again = plan.nextPassAt() == now
                || preemptionHeld
                        && !(plan.backfill().holders().isEmpty()
                                && plan.starts().isEmpty());
        return plan.withTimedOut(timedOut).withTimes(again ? now : first, first);
    }

    private static List<Double> endsOf(Task task, Farm farm, boolean orderMatters) {
        Policy policy = farm.policy();
        List<Double> ends = new ArrayList<>(List.of(task.prefersUntil(), task.timesOutAt()));
        if (policy.preemptsAnywhere()) {
            ends.add(Math.max(task.submitted() + policy.preemptAfterSeconds(), task.prefersUntil()));
        }
        if (!policy.bookings().isEmpty()) {
            ends.add(Math.ceil(farm.constraints().tooLateForBooking(task)));
        }
        if (orderMatters) {
            ends.add(farm.priorities().starvesAt(task));
            ends.add(task.nextAgingAfter(farm.now(), policy));
        }
        return ends;
    }

    private static boolean isTaker(Wait wait, Plan plan, Farm farm) {
        return wait.reason().obstacle() == Obstacle.CLEAN_UP
                && (farm.memory().nominations().containsKey(wait.task().id())
                        || plan.preemptions().stream()
                                .anyMatch(one -> one.taker().task().equals(wait.task())));
    }
}
