package io.jenkins.plugins.fairlane.engine.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrdersTest {
    private static final Map<String, ?> URGENT = Map.of("priority", 1);
    private static final Map<String, ?> BACKGROUND = Map.of("priority", 5, "preemptible", true);
    private static final Map<String, ?> CAP_OF_ONE =
            Map.of("teams", List.of(Map.of("name", "red", "jobs", "red/**", "maxExecutors", 1)));
    private static final Map<String, ?> PREEMPTION = Map.of("preemption", "priority", "preemptAfterSeconds", 0);

    private CloudBench bench = new CloudBench(Policy.UNLIMITED, Map.of());

    @Test
    void shouldTellEachTaskItsPlaceAndOrderOnlyOnceTheSlotIsReallyFree() {
        bench = new CloudBench(1, Map.of());
        run("red/first", Map.of("estimate", 100));
        List.of("red/second", "red/third", "blue/other").forEach(job -> bench.queue(job, job, Map.of("estimate", 50)));
        bench.queue("red/urgent", "urgent", Map.of("priority", 1, "estimate", 10));
        assertThat(bench.why("red/urgent")).isEqualTo("is first in line for cloud k8s, 1 of 1 in use");
        assertThat(bench.why("blue/other")).startsWith("is second in line");
        assertThat(bench.why("red/third")).startsWith("is fourth in line");
        assertThat(bench.forecast()).extracting(ExpectedStart::start).containsExactly(100.0, 110.0, 160.0, 210.0);

        String pod = bench.end("red/first", Outcome.DONE);
        assertThat(bench.ordered).hasSize(1);
        bench.delete(pod);
        assertThat(bench.ordered).containsExactly("red/first", "urgent");
        assertThat(bench.why("red/urgent")).isEqualTo("waits while its pod is starting");
    }

    @Test
    void shouldExpectAStartAfterTheUsualStartUp() {
        bench.queue("first", "first", Map.of());
        bench.advance(30);
        bench.connect("first");
        bench.queue("second", "second", Map.of());
        assertThat(bench.forecast()).extracting(ExpectedStart::start).containsExactly(60.0);
    }

    @Test
    void shouldOrderNothingTwiceThroughAnAbortAndARestart() {
        bench.queue("aborted", "pod", Map.of());
        bench.queue("own", "generated", Map.of());
        bench.cancel("aborted");
        bench.queue("heir", "pod", Map.of());
        bench.restart();
        bench.connect("pod");
        bench.connect("generated");
        assertThat(bench.ordered).containsExactly("pod", "generated");
        assertThat(bench.runningJobs()).containsExactly("heir", "own");
    }

    @Test
    void shouldGiveAStartingAgentToABetterPriorityAndOrderNoMoreThanTheCap() {
        bench = new CloudBench(Policy.UNLIMITED, CAP_OF_ONE);
        bench.queue("red/low", "pod", BACKGROUND);
        bench.queue("red/high", "pod", URGENT);
        bench.queue("red/elsewhere", "generated", Map.of());
        bench.connect("pod");
        assertThat(bench.ordered).containsExactly("pod");
        assertThat(bench.runningJobs()).containsExactly("red/high");
    }

    @Test
    void shouldFlagAnAgentThatNeverStartsAndLetItBlockNobody() {
        bench = new CloudBench(Policy.UNLIMITED, CAP_OF_ONE);
        bench.queue("red/broken", "broken", Map.of());
        bench.queue("red/sound", "sound", Map.of());
        bench.advance(119);
        assertThat(bench.stalls().all()).isEmpty();
        bench.advance(1);
        assertThat(bench.stalls().all()).singleElement().extracting(Stall::kind).isEqualTo(Stall.Kind.AGENT_FAILS);
        bench.connect("sound");
        bench.finish("red/sound");
        bench.advance(481);
        assertThat(bench.ordered).containsExactly("broken", "sound");
        bench.advance(1);
        assertThat(bench.ordered).containsExactly("broken", "sound", "broken");
    }

    @Test
    void shouldBackOffFromALabelThatKeepsFailingAndServeTheOthersAtOnce() {
        bench.admits = label -> !"broken".equals(label);
        bench.queue("broken", "broken", URGENT);
        bench.advance(61);
        assertThat(bench.ordered).as("at 0, 2, 6, 14, 30 and 60 s").hasSize(6);
        assertThat(bench.why("broken")).contains("has failed to start 6 times");
        assertThat(bench.stalls().all()).hasSize(1);
        bench.queue("sound", "sound", URGENT);
        assertThat(bench.ordered).endsWith("sound");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20, 100, 1000})
    void shouldGiveRoomInAQuotaToTheBestTask(int seconds) {
        bench.admits = label -> false;
        IntStream.range(0, 10).forEach(at -> bench.queue("low" + at, "low" + at, BACKGROUND));
        bench.queue("urgent", "urgent", URGENT);
        bench.advance(seconds + 0.5);
        assertThat(bench.ordered).hasSizeLessThanOrEqualTo(11 + 5 + seconds / 15);
        AtomicInteger room = new AtomicInteger(1);
        bench.admits = label -> room.getAndDecrement() > 0;
        bench.advance(60);
        assertThat(bench.agentsOf("urgent")).isOne();
    }

    @Test
    void shouldCatchUpQuicklyOnceAQuotaIsLifted() {
        bench.admits = label -> false;
        IntStream.range(0, 100).forEach(at -> bench.queue("job" + at, "job" + at, Map.of()));
        bench.admits = label -> true;
        bench.advance(119);
        assertThat(IntStream.range(0, 100).mapToLong(at -> bench.agentsOf("job" + at)))
                .containsOnly(1L);
    }

    @Test
    void shouldPassATaskThatAQuotaWillNeverAdmit() {
        bench.admits = label -> false;
        bench.queue("huge", "huge", URGENT);
        List.of("a", "b", "c").forEach(job -> bench.queue(job, job, Map.of()));
        bench.admits = label -> !"huge".equals(label);
        bench.advance(119);
        assertThat(List.of("a", "b", "c")).allMatch(label -> bench.agentsOf(label) == 1);
    }

    @Test
    void shouldPassOverALabelAtItsTemplatesCapAndAskAgainEveryTenSeconds() {
        bench = new CloudBench(2, Map.of());
        bench.hasRoom = label -> !"capped".equals(label);
        bench.queue("capped", "capped", URGENT);
        bench.queue("other", "other", BACKGROUND);
        assertThat(bench.why("capped")).isEqualTo("is first in line for cloud k8s, which has no room for its label");
        bench.hasRoom = label -> true;
        bench.advance(10);
        assertThat(bench.ordered).containsExactly("other", "capped");
    }

    @Test
    void shouldStopOneVictimForASlotAndOrderItsTakersAgentNext() {
        bench = new CloudBench(2, PREEMPTION);
        run("old", BACKGROUND);
        bench.advance(1);
        run("new", BACKGROUND);
        bench.queue("urgent", "urgent", URGENT);
        assertThat(bench.victims()).containsExactly("new");
        String pod = bench.end("new", Outcome.PREEMPTED);
        assertThat(bench.victims()).isEmpty();
        bench.delete(pod);
        assertThat(bench.ordered).containsExactly("old", "new", "urgent");
    }

    @Test
    void shouldStopOnlyATaskOfTheSameLabelAtATemplatesCap() {
        bench = new CloudBench(Policy.UNLIMITED, PREEMPTION);
        bench.hasRoom = label -> bench.agentsOf(label) < 2;
        List.of("one", "two").forEach(job -> bench.queue(job, "capped", BACKGROUND));
        bench.connect("capped");
        bench.advance(1);
        run("other", BACKGROUND);
        bench.queue("urgent", "capped", URGENT);
        assertThat(bench.victims()).singleElement().isIn("one", "two");
        String pod = bench.end(bench.victims().get(0), Outcome.PREEMPTED);
        assertThat(bench.victims()).isEmpty();
        bench.delete(pod);
        bench.connect("capped");
        assertThat(bench.runningJobs()).hasSize(3).contains("other", "urgent");
        assertThat(bench.victims()).isEmpty();
    }

    @Test
    void shouldStopNobodyForATaskWhoseAgentsFail() {
        bench = new CloudBench(1, PREEMPTION);
        bench.admits = label -> !"broken".equals(label);
        bench.queue("broken", "broken", URGENT);
        bench.advance(1);
        run("low", BACKGROUND);
        bench.advance(600);
        assertThat(bench.victims()).isEmpty();
    }

    private void run(String job, Map<String, ?> options) {
        bench.queue(job, job, options);
        bench.connect(job);
    }
}
