package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Schedulers to replay one workload.
 *
 * @param workload on its own farm, and under its own policy
 * @param contenders the first one's schedule is shown in full, and its policy gives every task its team and priority
 * @param advise whether to replay what more or fewer agents and resources would bring
 */
public record Trial(Scenario workload, List<Contender> contenders, List<String> notes, boolean advise) {
    private static final String RECORDED = "what really happened";

    /** Holds at most three schedules at a time. */
    public Results run(Function<Contender, Schedule> replay) {
        Contender first = contenders.get(0);
        Schedule schedule = replay.apply(first);
        // So that a group has the same tasks under every contender.
        TaskSpec[] specs = new TaskSpec[first.scenario().tasks().size()];
        Stream.concat(
                        schedule.runs().stream().map(Run::task),
                        schedule.unstarted().stream().map(Schedule.Unstarted::task))
                .forEach(task -> specs[(int) task.sequence()] = task.spec());
        int unknownWaits = (int) workload.tasks().stream()
                .map(ScenarioTask::recorded)
                .filter(recorded -> recorded != null && recorded.submit() == null)
                .count();
        String name = unknownWaits == 0 ? RECORDED : RECORDED + " (waits: at least)";
        Result recorded = Schedule.recordedIn(workload.under(first.scenario().policy()))
                .map(real -> Result.of(name, Role.RECORDED, real, specs, null))
                .orElse(null);
        Contender asIs = Collections.min(contenders, Comparator.comparing(Contender::role));
        // Stock Jenkins is advised on only where it is what really runs.
        Contender advised = asIs.role() == Role.AS_IS
                        || recorded != null && !workload.policy().enforced()
                ? asIs
                : first;
        List<Result> results = new ArrayList<>();
        List<Advice> advice = null;
        for (Contender contender : contenders) {
            Schedule own = contender == first ? schedule : replay.apply(contender);
            Match match = recorded != null && mayHaveMadeTheRecord(contender)
                    ? Match.of(workload, own, specs.length - unknownWaits)
                    : null;
            Result result = Result.of(contender.name(), contender.role(), own, specs, match);
            results.add(result);
            if (advise && contender == advised) {
                advice = new Advisor(contender, own, result.overall(), replay).advice();
            }
        }
        ZonedDateTime start = workload.isDated() ? workload.start() : null;
        return new Results(recorded, results, schedule, start, allNotes(unknownWaits), advice);
    }

    private boolean mayHaveMadeTheRecord(Contender contender) {
        Scenario own = contender.scenario();
        return (contender.role() == Role.STOCK || own.policy().equals(workload.policy()))
                && own.agents().equals(workload.agents())
                && own.clouds().equals(workload.clouds());
    }

    private List<String> allNotes(int unknown) {
        Set<String> all = new LinkedHashSet<>(workload.notes());
        all.addAll(notes);
        if (unknown > 0) {
            all.add(
                    "Nobody knows how long " + unknown + " of the "
                            + workload.tasks().size()
                            + " tasks waited, since Jenkins does not keep that for freestyle builds. In every row they are submitted when they really started, so waits and gains are too low.");
        }
        for (Contender contender : contenders) {
            Policy policy = contender.scenario().policy();
            policy.viewNames().stream()
                    .filter(view -> !policy.views().containsKey(view))
                    .forEach(view -> all.add("The workload has no view " + Key.quote(view)
                            + ", so the rules that name it match no job."));
        }
        return List.copyOf(all);
    }
}
