package io.jenkins.plugins.fairlane.translation;

import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How Priority Sorter ranks a job's builds: by the first step that applies, which the last always does. */
record Ranking(List<Step> steps) {
    static Ranking always(int level) {
        return new Ranking(List.of(new Step(null, null, level)));
    }

    /** A rule for users takes the command line's builds too, so the steps that those go on to are put before it. */
    List<Step> asRules() {
        List<Step> rules = new ArrayList<>();
        boolean commandLineSettled = false;
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            for (int next = at + 1; step.cause() == CauseKind.USER && !commandLineSettled; next++) {
                Step later = steps.get(next);
                if (later.cause() != CauseKind.USER) {
                    rules.add(new Step(CauseKind.CLI, later.parameter(), later.level()));
                    commandLineSettled = later.level() != null;
                }
            }
            rules.add(step);
            commandLineSettled = commandLineSettled || step.cause() == CauseKind.CLI;
        }
        return rules;
    }

    /** Builds of that cause, or of any, get the level or else the parameter's value. */
    record Step(
            @Nullable CauseKind cause,
            @Nullable String parameter,
            @Nullable Integer level) {
        /** Stands for the job's own priority, if it has one. */
        static final Step OWN = new Step(null, null, null);
    }
}
