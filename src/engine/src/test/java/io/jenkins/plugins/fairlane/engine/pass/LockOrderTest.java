package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LockOrderTest {
    private static final LockOrder.Step OWN_ORDER = new LockOrder.Step(null, Set.of());

    private Policy policy = PolicyReader.defaults();
    private double now;

    @Test
    void shouldPassWorsePrioritiesAndNoEqualOne() {
        assertThat(placeOfLast(step("a#1", "low"), step("b#1", "low"), step("c#1", "high")))
                .isZero();
        assertThat(placeOfLast(step("a#1", "high"), step("b#1", "low"), step("c#1", "high")))
                .isEqualTo(1);
        assertThat(placeOfLast(step("a#1", "low"), step("b#1", "low"))).isEqualTo(1);
    }

    @Test
    void shouldNeitherMoveNorPassAStepWithItsOwnOrder() {
        assertThat(placeOfLast(step("a#1", "low"), OWN_ORDER)).isEqualTo(1);
        assertThat(placeOfLast(step("a#1", "low"), OWN_ORDER, step("b#1", "low"), step("c#1", "urgent")))
                .isEqualTo(2);
    }

    @Test
    void shouldKeepAJobsBuildsInOrderButNotOneBuildsBranches() {
        assertThat(placeOfLast(step("deploy#1", "low"), step("b#1", "low"), step("deploy#2", "urgent")))
                .isEqualTo(1);
        assertThat(placeOfLast(step("deploy#1", "low"), step("deploy#1", "urgent")))
                .isZero();
    }

    @Test
    void shouldLookOnlyAtStepsThatCouldTakeTheSameLock() {
        LockOrder.Step elsewhere = new LockOrder.Step(step("b#1", "urgent").task(), Set.of("other"));
        LockOrder.Step either = new LockOrder.Step(step("b#1", "urgent").task(), Set.of("other", "rig"));

        assertThat(placeOfLast(step("a#1", "low"), elsewhere, step("c#1", "high")))
                .isZero();
        assertThat(placeOfLast(step("a#1", "low"), either, step("c#1", "high"))).isEqualTo(2);
    }

    @Test
    void shouldGoByThePriorityThatThePolicyAllows() {
        policy = PolicyReader.read(Map.of("rules", List.of(Map.of("jobs", "pushy", "bestPriority", "normal"))));

        assertThat(placeOfLast(step("a#1", "normal"), step("b#1", "low"), step("pushy#1", "urgent")))
                .isEqualTo(1);
    }

    @Test
    void shouldNotPassAStepThatHasAgedToItsPriority() {
        policy = PolicyReader.read(Map.of("agingSeconds", 60));
        LockOrder.Step nightly = step("a#1", "low");

        now = 119;
        assertThat(placeOfLast(nightly, step("b#1", "high"))).isZero();
        now = 120;
        assertThat(placeOfLast(nightly, step("b#1", "high"))).isEqualTo(1);
    }

    @Test
    void shouldLetAJobsOwnPriorityLapseBeforeAnotherTeamThatStarves() {
        policy = PolicyReader.read(Map.of("rules", List.of(Map.of("jobs", "ops/release", "priority", "high"))));
        LockOrder.Step waiting = step("web/a#1", "normal");

        now = 3599;
        assertThat(placeOfLast(waiting, step("ops/pushy#1", "high"))).isZero();
        now = 3600;
        assertThat(placeOfLast(waiting, step("ops/pushy#1", "high"))).isEqualTo(1);
        assertThat(placeOfLast(waiting, step("web/pushy#1", "high"))).isZero();
        assertThat(placeOfLast(waiting, step("ops/release#1", "high"))).isZero();
    }

    @Test
    void shouldMoveNothingWhileItObserves() {
        policy = PolicyReader.read(Map.of("mode", "observe"));

        assertThat(placeOfLast(step("a#1", "low"), step("b#1", "urgent"))).isEqualTo(1);
    }

    private int placeOfLast(LockOrder.Step... queue) {
        return LockOrder.placeOf(List.of(queue), queue.length - 1, now, policy);
    }

    private LockOrder.Step step(String build, String priority) {
        Task task = new Tasks(policy)
                .next(build.substring(0, build.indexOf('#')), "", "", null, Map.of("priority", priority));
        return new LockOrder.Step(task.submittedAt(now, new Build(build, 0, 0)), Set.of("rig"));
    }
}
