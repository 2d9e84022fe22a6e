package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.report.trial.FarmChanges;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.List;

/** The sizes beyond which input is refused. */
final class Limits {
    static final int TASKS = 1_000_000;
    static final int AGENTS = FarmChanges.MOST_AGENTS;
    static final int VIEWS = 1_000;
    static final long CHARACTERS = 1_000_000_000;
    /** Unlike the other formats, YAML is held whole while it is read. */
    static final int YAML_CHARACTERS = 16_000_000;
    /** Of one line of a log, or one entry of a JSON list. */
    static final int ENTRY_CHARACTERS = 1_000_000;

    static final int NESTING = 50;

    private Limits() {}

    /** Adds to a list that has a limit. */
    static <T> void add(List<T> list, T item, int limit, String what) {
        if (list.size() >= limit) {
            throw exceeded(limit, what);
        }
        list.add(item);
    }

    static InvalidInputException exceeded(long limit, String what) {
        return new InvalidInputException("more than " + Numbers.count(limit) + " " + what + ", which is the limit");
    }
}
