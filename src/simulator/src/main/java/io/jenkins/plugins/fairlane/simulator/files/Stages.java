package io.jenkins.plugins.fairlane.simulator.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The stages of one build in a CSV file. They follow each other by their numbers, or else as the file first has them. */
final class Stages {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}([.,]0+)?");

    private final Map<String, List<String>> tasksByStage = new LinkedHashMap<>();
    private @Nullable Map<String, List<String>> before;

    void add(String stage, String task) {
        tasksByStage.computeIfAbsent(plain(stage), absent -> new ArrayList<>()).add(task);
    }

    /** The tasks of the stage before this one, once all have been added. */
    List<String> before(String stage) {
        if (before == null) {
            List<String> order = new ArrayList<>(tasksByStage.keySet());
            if (order.stream().allMatch(NUMBER.asMatchPredicate())) {
                order.sort(Comparator.comparingInt(Integer::parseInt));
            }
            before = new HashMap<>();
            for (int at = 1; at < order.size(); at++) {
                before.put(order.get(at), List.copyOf(tasksByStage.get(order.get(at - 1))));
            }
        }
        return before.getOrDefault(plain(stage), List.of());
    }

    private static String plain(String stage) {
        return NUMBER.matcher(stage).matches()
                ? String.valueOf(Integer.parseInt(stage.split("[.,]")[0]))
                : stage.toLowerCase(Locale.ROOT);
    }
}
