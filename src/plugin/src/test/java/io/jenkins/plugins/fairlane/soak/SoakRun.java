package io.jenkins.plugins.fairlane.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** What bin/soak runs. Its name keeps it out of the ordinary tests. */
class SoakRun {
    private static final int BUILDS = Integer.getInteger("soak.builds", 2000);
    private static final long SEED = Long.getLong("soak.seed", 1);
    private static final boolean POLICY = !Boolean.getBoolean("soak.noPolicy");
    private static final int BUILDS_PER_RESTART = 500;
    private static final int BUILDS_PER_JOB_AT_UPLOAD = 4;

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @RegisterExtension
    private final RealJenkinsExtension separate = Installation.withoutFairlane();

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void shouldEndEveryBuildWithinItsLimitsAndLeaveNoExecutorIdleWithoutAReason() throws Throwable {
        int restarts = Math.max(1, BUILDS / BUILDS_PER_RESTART);
        long began = System.nanoTime();
        try (Soak soak = new Soak(SEED, POLICY)) {
            try {
                Installation.play(separate, POLICY, BUILDS_PER_JOB_AT_UPLOAD);
                soak.observer.tally.add("events: uploads under load");
                sessions.then(rule -> {
                    soak.begin(rule);
                    soak.queueFirstBuilds();
                    soak.prepareRestart();
                    noteProblems(soak);
                });
                for (int session = 0; session <= restarts; session++) {
                    int number = session;
                    sessions.then(rule -> live(soak, rule, number, restarts));
                }
            } catch (AssertionError | Exception failure) {
                soak.observer.violations.add("the run broke off: " + failure);
                throw failure;
            } finally {
                Files.writeString(
                        Path.of("target", "soak.txt"),
                        "%d builds, seed %d, %s, %d s%n%s%8d  violations%n%s"
                                .formatted(
                                        BUILDS,
                                        SEED,
                                        POLICY ? "with a policy" : "no policy",
                                        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began),
                                        soak.observer.tally,
                                        soak.observer.violations.size(),
                                        soak.observer.violations.stream()
                                                .map(line -> line + "\n")
                                                .collect(Collectors.joining())));
            }
            assertThat(soak.observer.violations.size())
                    .as("violations, listed in soak.txt")
                    .isZero();
        }
    }

    private static void live(Soak soak, JenkinsRule rule, int session, int restarts) throws Exception {
        soak.resume(rule);
        if (session == 0) {
            soak.measureOnEmptyFarm();
            soak.placeOnEmptyFarm();
        }
        soak.runThroughEventsUntil((int) ((long) BUILDS * (session + 1) / (restarts + 1)));
        if (session < restarts) {
            soak.prepareRestart();
        } else {
            soak.finish();
        }
        noteProblems(soak);
    }

    private static void noteProblems(Soak soak) {
        Problems.get().getMessages().forEach(message -> soak.observer.violations.add("reported: " + message));
    }
}
