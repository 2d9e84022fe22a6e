package io.jenkins.plugins.fairlane.engine.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskQueueTest {
    private static final int ROUNDS = 200;
    private static final int IDS = 120;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Tasks tasks = new Tasks(PolicyReader.read(Map.of()));

    @Test
    void shouldHoldWhatItsChangesLeaveAndNotChangeEarlierQueues() {
        Map<String, Task> expected = new HashMap<>();
        TaskQueue queue = TaskQueue.EMPTY;
        for (int round = 0; round < ROUNDS; round++) {
            TaskQueue earlier = queue;
            Map<String, Task> expectedEarlier = Map.copyOf(expected);
            // Few changes are moved in one by one, and many are sorted anew.
            int most = round % 10 == 0 ? IDS : 4;
            List<String> gone =
                    Stream.generate(this::anyId).limit(random.nextInt(most)).toList();
            List<Task> arrived =
                    Stream.generate(this::anyTask).limit(random.nextInt(most)).toList();
            gone.forEach(expected::remove);
            arrived.forEach(task -> expected.put(task.id(), task));

            queue = queue.with(gone, arrived);

            check(queue, expected);
            check(earlier, expectedEarlier);
        }
    }

    @Test
    void shouldKeepTheGroupsThatAChangeDoesNotTouch() {
        Task light = tasks.next("app", "", "", null, Map.of("load", 1));
        Task heavy = tasks.next("app", "", "", null, Map.of("load", 2));
        TaskQueue before = TaskQueue.of(List.of(light, heavy));

        TaskQueue after = before.with(List.of(), List.of(tasks.next("app", "", "", null, Map.of("load", 2))));

        assertThat(after.groups()).extracting(group -> group.tasks().size()).containsExactly(1, 2);
        assertThat(after.groups().get(0)).isSameAs(before.groups().get(0));
        assertThat(after.with(List.of("nobody"), List.of())).isSameAs(after);
    }

    private static void check(TaskQueue queue, Map<String, Task> expected) {
        List<Task> all = expected.values().stream().sorted(Task.BY_SUBMISSION).toList();
        assertThat(new ArrayList<>(queue)).isEqualTo(all);
        for (int id = 0; id < IDS; id++) {
            assertThat(queue.get("t" + id)).isEqualTo(expected.get("t" + id));
        }
        assertThat(queue.groups().stream().collect(Collectors.toMap(TaskGroup::key, TaskGroup::tasks)))
                .isEqualTo(all.stream().collect(Collectors.groupingBy(TaskGroup.Key::of)));
        all.stream()
                .collect(Collectors.groupingBy(Task::build))
                .values()
                .forEach(ofBuild -> assertThat(queue.ofBuild(ofBuild.get(0))).isEqualTo(ofBuild));
        assertThat(queue.hasParallelTasks())
                .isEqualTo(all.stream().map(Task::build).distinct().count() < all.size());
        queue.groups().forEach(TaskQueueTest::checkBlocks);
    }

    private static void checkBlocks(TaskGroup group) {
        assertThat(group.blocks().stream()
                        .collect(Collectors.toMap(block -> block.example().block(), TaskGroup.Block::bySubmission)))
                .isEqualTo(group.tasks().stream().collect(Collectors.groupingBy(Task::block)));
        for (TaskGroup.Block block : group.blocks()) {
            assertThat(block.byBuildsAge())
                    .isEqualTo(block.bySubmission().stream()
                            .sorted(Comparator.comparingDouble(
                                    task -> task.build().began()))
                            .toList());
        }
    }

    private String anyId() {
        return "t" + random.nextInt(IDS);
    }

    private Task anyTask() {
        Task like = tasks.next("app", "block" + random.nextInt(3), "", null, Map.of("load", 1 + random.nextInt(2)));
        int build = random.nextInt(30);
        return new Task(
                anyId(),
                like.sequence(),
                like.job(),
                like.block(),
                new Build("b" + build, build % 7, build),
                "",
                random.nextInt(20),
                null,
                1,
                like.spec(),
                0,
                null);
    }
}
