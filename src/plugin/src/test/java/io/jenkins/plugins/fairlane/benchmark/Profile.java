package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** Samples what all threads execute, and finds Fairlane's share of that during some spans of time. */
final class Profile implements AutoCloseable {
    private static final String SAMPLE = "jdk.ExecutionSample";
    private static final String FAIRLANE = "io.jenkins.plugins.fairlane.";
    private static final List<String> HARNESS = List.of(FAIRLANE + "benchmark.", FAIRLANE + "testing.");
    private static final int FEWEST_SAMPLES = 200;

    private final Recording recording = new Recording();
    private final List<Span> spans = new ArrayList<>();

    Profile() {
        recording.enable(SAMPLE).withPeriod(Duration.ofMillis(10));
        recording.start();
    }

    void count(Span span) {
        spans.add(span);
    }

    /** A sample is Fairlane's if any frame is, so whatever Fairlane asks of Jenkins or of Java counts as its own. */
    double percentOfFairlane() throws IOException {
        recording.stop();
        Path file = Files.createTempFile("fairlane-benchmark", ".jfr");
        try {
            recording.dump(file);
            List<RecordedEvent> samples = RecordingFile.readAllEvents(file).stream()
                    .filter(event -> SAMPLE.equals(event.getEventType().getName()) && event.getStackTrace() != null)
                    .filter(sample -> spans.stream().anyMatch(span -> span.contains(sample.getStartTime())))
                    .toList();
            long own = samples.stream()
                    .filter(sample ->
                            sample.getStackTrace().getFrames().stream().anyMatch(Profile::isFairlanes))
                    .count();
            assertThat(samples.size()).as("samples").isGreaterThanOrEqualTo(FEWEST_SAMPLES);
            assertThat(own).as("Fairlane's samples").isPositive();
            return 100.0 * own / samples.size();
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public void close() {
        recording.close();
    }

    private static boolean isFairlanes(RecordedFrame frame) {
        String type = frame.getMethod().getType().getName();
        return type.startsWith(FAIRLANE) && HARNESS.stream().noneMatch(type::startsWith);
    }

    record Span(Instant from, Duration length) {
        double millis() {
            return length.toNanos() / 1e6;
        }

        boolean contains(Instant time) {
            return !time.isBefore(from) && time.isBefore(from.plus(length));
        }
    }
}
