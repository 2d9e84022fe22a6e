package io.jenkins.plugins.fairlane.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

/** Who gets the next pod. */
class KubernetesRun extends OnCluster {
    private static final int TIMES = 10;
    private static final String BACKGROUND = "priority: 5";
    private static final String URGENT = "priority: 1";

    @Test
    void shouldGiveAnUrgentBuildTheNextPod() throws Throwable {
        play(pods -> {
            pods.cap(2);
            for (int i = 1; i <= 12; i++) {
                pods.pod("background-" + i, BACKGROUND);
            }
            pods.awaitRunning(2);
            String ending = "background-1";
            for (int time = 1; time <= TIMES; time++) {
                String urgent = "urgent-" + time;
                if (time % 2 == 0) {
                    pods.declarativePod(urgent, URGENT);
                } else {
                    pods.pod(urgent, URGENT);
                }
                PodFarm.await(
                        "it has its place",
                        () -> "is first in line for cloud k8s, 2 of 2 in use".equals(pods.farm.reason(urgent)));
                ending = pods.finish(ending);
                assertThat(ending).isEqualTo(urgent);
            }
            assertThat(pods.orders()).hasSize(2 + TIMES);
            report("an urgent build got the next pod %d times in %1$d".formatted(TIMES));
            assertThat(report("from a deletion to the next order", pods.orders().subList(2, 2 + TIMES))
                            .getMax())
                    .isLessThan(2000);
        });
    }

    @Test
    void shouldGiveAnotherTeamOneOfTheNextTwoPods() throws Throwable {
        play(pods -> {
            pods.cap(2);
            for (int i = 1; i <= 12; i++) {
                pods.pod("flood/job-" + i, "");
            }
            for (int time = 1; time <= TIMES; time++) {
                pods.awaitRunning(2);
                assertThat(pods.farm.running("flood/")).isEqualTo(2);
                pods.pod("flood/late-" + time, "");
                String other = "team-" + time + "/job";
                pods.pod(other, "");
                assertThat(pods.finish(pods.farm.running().keySet().iterator().next()))
                        .isEqualTo(other);
                pods.finish(other);
            }
            report("after a flood, another team got the next pod %d times in %1$d".formatted(TIMES));
        });
    }

    @Test
    void shouldOrderAsSoonAsStockJenkinsWhileThereIsRoom() throws Throwable {
        play(pods -> {
            List<String> modes = List.of("off", "observe", "enforce");
            Map<String, List<PodFarm.Order>> byMode = new LinkedHashMap<>();
            for (int time = 0; time < modes.size() * TIMES; time++) {
                String mode = modes.get(time % modes.size());
                pods.farm.policy("mode: " + mode);
                WorkflowRun run = pods.pod("job-" + time, "");
                pods.awaitRunning(1);
                assertThat(pods.orders()).hasSize(time + 1);
                byMode.computeIfAbsent(mode, first -> new ArrayList<>())
                        .add(pods.orders().get(time));
                pods.farm.release("job-" + time, true);
                pods.farm.rule().waitForCompletion(run);
            }
            modes.forEach(mode -> report("from queueing to the order, in mode " + mode, byMode.get(mode)));
            assertThat(byMode.get("observe"))
                    .as("a review that misses the task is followed by the next after a second")
                    .filteredOn(order -> order.millis() < 1000)
                    .hasSizeGreaterThan(TIMES / 2);
        });
    }

    @Test
    void shouldNameATemplatesLabelInTheMetricsAndSumTheGeneratedOnes() throws Throwable {
        play(pods -> {
            pods.template("maven", "agent");
            pods.block("fixed", "maven", "");
            pods.pod("secret", "");
            pods.awaitRunning(2);
            pods.farm.periodicPass();
            StatusUpdater.get().refresh();

            assertThat(pods.farm
                            .rule()
                            .createWebClient()
                            .goTo("fairlane/metrics", null)
                            .getWebResponse()
                            .getContentAsString())
                    .contains("fairlane_label_wait_seconds_count{label=\"maven\"} 1\n")
                    .contains("fairlane_label_wait_seconds_count{label=\"(cloud k8s)\"} 1\n")
                    .doesNotContain("secret");
        });
    }

    @Test
    void shouldKeepTheOrderOfAFixedLabelAtItsTemplatesCap() throws Throwable {
        play(pods -> {
            pods.cap(3);
            pods.template("fixed", "agent").setInstanceCap(2);
            for (int i = 1; i <= 4; i++) {
                pods.block("low-" + i, "fixed", "priority: 4");
            }
            pods.block("urgent", "fixed", URGENT);
            pods.pod("other", BACKGROUND);
            pods.awaitRunning(3);
            assertThat(pods.farm.running()).containsKey("other");
            pods.block("later", "fixed", "priority: 2");
            if (!pods.farm.running().containsKey("urgent")) {
                assertThat(pods.finish("low-1")).isEqualTo("urgent");
            }
            assertThat(pods.finish("urgent")).isEqualTo("later");
            assertThat(pods.orders()).hasSameSizeAs(pods.farm.started());
        });
    }

    @Test
    void shouldGiveRoomInAQuotaToTheUrgentBuild() throws Throwable {
        play(pods -> {
            kubelet.limitPods(1);
            pods.pod("first", BACKGROUND);
            pods.awaitRunning(1);
            for (int i = 1; i <= 4; i++) {
                pods.pod("background-" + i, BACKGROUND);
            }
            pods.pod("urgent", URGENT);
            PodFarm.await("it is flagged", () -> pods.farm.reason("urgent").contains("failed to start 3 times"));
            assertThat(pods.orders()).hasSizeLessThan(12);
            assertThat(pods.finish("first")).isEqualTo("urgent");

            pods.pod("second-urgent", URGENT);
            PodFarm.await(
                    "it is refused", () -> pods.farm.reason("second-urgent").contains("failed to start 2 times"));
            kubelet.limitPods(2);
            pods.awaitRunning(2);
            assertThat(pods.farm.running()).containsOnlyKeys("urgent", "second-urgent");
        });
    }

    @Test
    void shouldPreemptABlockForItsPodAndEndItsBuildGreen() throws Throwable {
        play(pods -> {
            pods.farm.policy(
                    "{preemptAfterSeconds: 0, pools: [{name: pods, cloud: k8s, totalLoad: 4, preemption: priority}]}");
            for (String job : List.of("scripted", "declarative")) {
                String options = "priority: 5, load: 3, preemptible: true";
                WorkflowRun low = "scripted".equals(job) ? pods.pod(job, options) : pods.declarativePod(job, options);
                pods.awaitRunning(1);
                String firstPod = pods.farm.running().get(job);
                pods.pod("urgent-" + job, "priority: 1, load: 2");
                PodFarm.await("the urgent build runs", () -> pods.farm.running("urgent") == 1);
                assertThat(pods.finish("urgent-" + job)).isEqualTo(job);
                assertThat(pods.farm.running().get(job)).isNotEqualTo(firstPod);
                pods.farm.release(job, true);
                pods.farm.rule().assertBuildStatusSuccess(pods.farm.rule().waitForCompletion(low));
            }
            assertThat(pods.orders()).hasSize(6);
        });
    }

    @Test
    void shouldRetryAPodThatNeverStartsAndServeOthersMeanwhile() throws Throwable {
        play(pods -> {
            pods.cap(1);
            pods.template("broken", Kubelet.NEVER_STARTS).setSlaveConnectTimeout(11);
            pods.block("broken", "broken", URGENT);
            pods.pod("sound", BACKGROUND);
            pods.awaitRunning(1);
            pods.farm.release("sound", true);
            PodFarm.await("it is flagged", () -> pods.farm.reason("broken").contains("failed to start 3 times"));
            assertThat(pods.orders()).hasSize(4);
        });
    }

    @Test
    void shouldOrderNoPodTwiceThroughAnAbortAndARestart() throws Throwable {
        sessions.then(rule -> {
            PodFarm pods = new PodFarm(new TestFarm(rule), folder);
            pods.addCloud(cluster, namespace);
            pods.cap(1);
            pods.pod("running", BACKGROUND);
            pods.awaitRunning(1);
            pods.pod("background", BACKGROUND);
            WorkflowRun aborted = pods.pod("aborted", URGENT);
            pods.pod("urgent", URGENT);
            aborted.doStop();
            rule.waitForCompletion(aborted);
        });
        sessions.then(rule -> {
            PodFarm pods = new PodFarm(TestFarm.whileResuming(rule), folder);
            PodFarm.await("the line is back", () -> {
                List<Wait> waits = Optional.ofNullable(Scheduler.get().report())
                        .map(report -> report.plan().waits())
                        .orElse(List.of());
                assertThat(waits).noneMatch(wait -> wait.reason().obstacle().hopeless());
                return waits.size() == 2
                        && waits.stream().allMatch(wait -> wait.reason().obstacle() == Obstacle.IN_LINE)
                        && rule.jenkins.getNodes().get(0).toComputer().countBusy() == 1;
            });
            pods.farm.settle();
            assertThat(pods.finish("running")).isEqualTo("urgent");
            assertThat(pods.finish("urgent")).isEqualTo("background");
            assertThat(pods.orders()).hasSize(3);
            pods.clear();
        });
    }

    private static LongSummaryStatistics report(String what, List<PodFarm.Order> orders) {
        long[] millis =
                orders.stream().mapToLong(PodFarm.Order::millis).sorted().toArray();
        report("%s: %d to %d ms, median %d"
                .formatted(what, millis[0], millis[millis.length - 1], millis[millis.length / 2]));
        return Arrays.stream(millis).summaryStatistics();
    }

    /** bin/test-kubernetes shows the lines that begin so. */
    private static void report(String line) {
        System.out.println("[kubernetes] " + line);
    }
}
