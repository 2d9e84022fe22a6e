package io.jenkins.plugins.fairlane.controller;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The steps of the wall clock. They are stored, so that after a restart the scheduler's time goes on where it was. */
final class ClockSteps {
    static final String NAME = "fairlane-clock.json";

    private static final int MOST = 100;

    private final StoredFile<Contents> file;

    /** Latest first. The last one also stands for all time before it. */
    private volatile List<Step> steps;

    private List<Step> saved;

    ClockSteps(Path jenkinsHome) {
        file = new StoredFile<>(
                jenkinsHome.resolve(NAME),
                Format.json(Contents.class, 1, new ObjectMapper()),
                "times from before this start are off by the clock's earlier steps");
        steps = file.read(stored -> List.copyOf(stored.steps()))
                .filter(stored -> !stored.isEmpty())
                .orElse(List.of(new Step(0, 0)));
        saved = steps;
    }

    /** How many seconds the wall clock is ahead of the scheduler's time. */
    double ahead() {
        return steps.get(0).ahead();
    }

    double aheadAt(double time) {
        return aheadAfter(step -> step.since() <= time);
    }

    /** When the wall clock last showed this, up to a time. After a step back it shows some times twice. */
    double timeOf(double wall, double latest) {
        return wall - aheadAfter(step -> step.since() <= wall - step.ahead() && wall - step.ahead() <= latest);
    }

    /** For one thread at a time. */
    void add(double since, double ahead) {
        steps = Stream.concat(Stream.of(new Step(since, ahead)), steps.stream())
                .limit(MOST)
                .toList();
    }

    synchronized void save() {
        List<Step> known = steps;
        if (!known.equals(saved) && file.write(new Contents(known))) {
            saved = known;
        }
    }

    private double aheadAfter(Predicate<Step> made) {
        List<Step> known = steps;
        return known.stream()
                .filter(made)
                .findFirst()
                .orElse(known.get(known.size() - 1))
                .ahead();
    }

    /** @param since the last time at which the wall clock was seen not to have made it */
    record Step(double since, double ahead) {}

    record Contents(List<Step> steps) {}
}
