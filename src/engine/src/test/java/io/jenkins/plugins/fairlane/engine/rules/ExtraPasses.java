package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.Random;
import java.util.stream.Stream;

/** Asks for a pass between events, as Jenkins makes them, and requires that it starts and stops nothing. */
final class ExtraPasses implements Planner {
    /** The engine rounds the times at which holds widen up to a whole second. */
    private static final double ROUNDING = 1;

    private final Planner planner;
    private final Findings findings;
    private final Random random;
    private double extraAt = Double.NaN;

    ExtraPasses(Planner planner, Findings findings, long seed) {
        this.planner = planner;
        this.findings = findings;
        this.random = new Random(seed);
    }

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        Plan plan = planner.plan(snapshot, memory);
        boolean extra = snapshot.now() == extraAt && !plan.waits().isEmpty();
        findings.note(extra, "extra pass");
        if (snapshot.now() == extraAt) {
            Stream.concat(plan.starts().stream(), plan.preemptions().stream().map(Preemption::taker))
                    .forEach(start -> findings.require(false, "an extra pass starts nothing", start.task()));
        }
        double next = snapshot.now() + 60 * random.nextDouble();
        if (plan.waits().isEmpty() || next > plan.nextPassAt() - ROUNDING || extra && random.nextInt(3) == 0) {
            extraAt = Double.NaN;
            return plan;
        }
        extraAt = next;
        return withNextPassAt(plan, next);
    }

    static Plan withNextPassAt(Plan plan, double time) {
        return plan.withTimes(time, time);
    }
}
