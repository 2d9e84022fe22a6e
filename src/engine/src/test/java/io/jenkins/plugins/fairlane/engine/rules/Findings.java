package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Map;
import java.util.TreeMap;

/** What the observers have seen: the rules that were broken, and the situations that came up. */
final class Findings {
    private final Map<String, String> firstViolations = new TreeMap<>();
    private final Map<String, Integer> situations = new TreeMap<>();
    private String scenario = "";
    private double now;

    void enter(String name) {
        scenario = name;
    }

    void at(double time) {
        now = time;
    }

    void require(boolean holds, String rule, Task task) {
        if (!holds) {
            firstViolations.putIfAbsent(rule, scenario + ", task " + task.id() + " at " + now);
        }
    }

    void note(boolean happened, String situation) {
        situations.merge(situation, happened ? 1 : 0, Integer::sum);
    }

    /** By rule, where it was first broken. */
    Map<String, String> violations() {
        return firstViolations;
    }

    Map<String, Integer> situations() {
        return situations;
    }
}
