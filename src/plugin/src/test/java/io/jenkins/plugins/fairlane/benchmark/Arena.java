package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.io.IOException;
import java.util.List;

/** What every row works with. */
record Arena(Switchboard switchboard, Agents agents, Jobs jobs, List<Contender> contenders) {
    /** Two hundred jobs cover every team with every load. */
    Batch batch(int count, String... labels) throws IOException {
        return new Batch(count, jobs.ordinary(Jobs.TEAMS * Jobs.MOST_LOAD), labels);
    }

    Arena withoutRivals() {
        return new Arena(
                switchboard,
                agents,
                jobs,
                contenders.stream().filter(contender -> !contender.isRival()).toList());
    }

    /** Fails unless Fairlane has planned since that report if it is the contender, and has not if it is not. */
    static void checkWhoPlanned(Contender contender, PassReport before) {
        assertThat(Scheduler.get().report() != before)
                .as("Fairlane planned during the turn of " + contender.title())
                .isEqualTo(contender == Contender.FAIRLANE);
        assertThat(Problems.get().fallbacks()).as("Fairlane's failures").isZero();
    }
}
