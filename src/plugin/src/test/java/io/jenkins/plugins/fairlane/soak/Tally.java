package io.jenkins.plugins.fairlane.soak;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How often each thing has happened. */
final class Tally {
    private final Map<String, Integer> counts = new TreeMap<>();

    void add(String what) {
        add(what, 1);
    }

    synchronized void add(String what, int count) {
        counts.merge(what, count, Integer::sum);
    }

    @Override
    public synchronized String toString() {
        return counts.entrySet().stream()
                .map(count -> "%8d  %s%n".formatted(count.getValue(), count.getKey()))
                .collect(Collectors.joining());
    }
}
