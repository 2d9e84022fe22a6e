package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How long tasks are expected to take. A long queue has few jobs, so each is looked up once in a pass. */
final class Estimates {
    private final Farm farm;
    private final Map<String, Expected> latestByJob = new HashMap<>();

    Estimates(Farm farm) {
        this.farm = farm;
    }

    Expected of(Task task) {
        Expected known = latestByJob.get(task.job());
        Double stated = task.spec().estimate();
        if (known == null || !known.block().equals(task.block()) || !Objects.equals(known.stated(), stated)) {
            double estimate = farm.memory().jobs().estimateOrEndless(task);
            known = new Expected(task.block(), stated, estimate, BackfillWindow.seconds(task, farm));
            latestByJob.put(task.job(), known);
        }
        return known;
    }

    /** @param estimate infinity if there is none */
    record Expected(String block, @Nullable Double stated, double estimate, double prediction) {}
}
