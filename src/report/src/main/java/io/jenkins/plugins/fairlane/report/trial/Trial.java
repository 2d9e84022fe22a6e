package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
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
    /** Holds at most four schedules at a time. */
    public Results run(Function<Contender, Schedule> replay) {
        Contender first = contenders.get(0);
        Schedule schedule = replay.apply(first);
        Contender asIs = Collections.min(contenders, Comparator.comparing(Contender::role));
        Schedule ofAsIs = asIs == first ? schedule : replay.apply(asIs);
        Optional<Schedule> real =
                Schedule.recordedIn(workload.under(first.scenario().policy()));
        Prices prices = new Prices(
                List.of(first.scenario().policy(), workload.policy()),
                real.orElse(ofAsIs).end());
        Baseline baseline = new Baseline(asIs, ofAsIs, prices);
        Scoring scoring = new Scoring(workload, baseline, real.orElse(schedule));
        Result recorded = real.map(scoring::ofRecord).orElse(null);
        List<Result> results = new ArrayList<>();
        for (Contender contender : contenders) {
            Schedule own = contender == first ? schedule : contender == asIs ? ofAsIs : replay.apply(contender);
            results.add(scoring.of(contender, own));
        }
        List<Advice> advice = null;
        if (advise) {
            // Without a record nothing says that stock Jenkins is what runs, and the policy is what its author means to
            // run.
            advice = asIs.role() == Role.AS_IS || recorded != null
                    ? new Advisor(baseline, ofAsIs, scoring, replay).advice()
                    : new Advisor(new Baseline(first, schedule, prices), schedule, scoring, replay).advice();
        }
        return new Results(workload, recorded, results, schedule, prices.until(), allNotes(), advice);
    }

    private List<String> allNotes() {
        Set<String> all = new LinkedHashSet<>(workload.notes());
        all.addAll(notes);
        if (packsWithTodaysExecutors()) {
            all.add("Sizing pack fills idle cores only where agents have executors to spare. Try it with more.");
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

    private boolean packsWithTodaysExecutors() {
        Scenario first = contenders.get(0).scenario();
        return packs(first.policy())
                && !packs(workload.policy())
                && first.agents().equals(workload.agents());
    }

    private static boolean packs(Policy policy) {
        return Stream.concat(Stream.of(policy.topLevel()), policy.pools().stream())
                .anyMatch(pool -> pool.sizing() == Sizing.PACK);
    }
}
