package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** The part of bin/benchmark that needs Jenkins. Its name keeps it out of the ordinary tests. */
@WithJenkins
class QueueBenchmark {
    /** bin/benchmark shows the lines that begin with this. */
    private static final String MARK = "[benchmark] ";

    private static final String COLUMNS = "%-18s %-53s %10s %10s %11s %16s  %s";

    @Test
    void shouldReachEveryTarget(JenkinsRule rule) throws Exception {
        Logger.getLogger("").setLevel(Level.WARNING);
        rule.jenkins.setNumExecutors(0);
        assertThat(rule.jenkins.getPluginManager().getPlugin("durable-task")).isNotNull();
        List<Contender> contenders = Arrays.stream(Contender.values())
                .filter(Contender::isInstalled)
                .filter(contender -> contender == Contender.FAIRLANE || !Boolean.getBoolean("benchmark.fairlaneOnly"))
                .toList();
        Arena arena = new Arena(new Switchboard(), new Agents(), new Jobs(), contenders);
        List<String> wanted = List.of(System.getProperty("benchmark.rows", "").split(","));

        print("Jenkins " + Jenkins.VERSION + ", Java " + Runtime.version());
        print("row", "situation (times in ms)", Contender::title, "Fairlane (target)");
        List<Row> missed = new ArrayList<>();
        for (Row row : Row.values()) {
            if (wanted.contains(row.word())) {
                long began = System.nanoTime();
                Samples samples = row.measure(arena);
                print(
                        row.word(),
                        row.situation(),
                        contender -> figure(samples.median(contender)),
                        row.targets().stream()
                                .map(target -> target.verdict(samples))
                                .collect(Collectors.joining("; ")));
                System.out.println(row.word() + " took "
                        + Duration.ofNanos(System.nanoTime() - began).toSeconds() + " s");
                if (row.targets().stream().anyMatch(target -> target.isMissed(samples))) {
                    missed.add(row);
                }
            }
        }
        assertThat(missed).as("rows that miss a target").isEmpty();
    }

    private static void print(String row, String situation, Function<Contender, String> cell, String verdict) {
        List<String> cells = new ArrayList<>(List.of(row, situation));
        Arrays.stream(Contender.values()).map(cell).forEach(cells::add);
        cells.add(verdict);
        print(COLUMNS.formatted(cells.toArray()));
    }

    static void print(String line) {
        System.out.println(MARK + line);
    }

    private static String figure(double millis) {
        return Double.isNaN(millis) ? "-" : String.format(Locale.ROOT, millis < 100 ? "%.2f" : "%,.0f", millis);
    }
}
