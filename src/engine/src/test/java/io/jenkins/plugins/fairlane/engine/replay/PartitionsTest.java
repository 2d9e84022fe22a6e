package io.jenkins.plugins.fairlane.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PartitionsTest {
    @Test
    void shouldGiveTheSameScheduleAsRepeatsOverTheWholeQueue() {
        AtomicInteger partialPasses = new AtomicInteger();
        for (int seed = 0; seed < 10; seed++) {
            Schedule whole = new Replay(ReplayInput.of(scenario(seed, true)), Pass::plan).run();
            Schedule inParts = new Replay(ReplayInput.of(scenario(seed, false)), (snapshot, memory) -> {
                        boolean partial = snapshot.waiting().stream().noneMatch(task -> "unfit".equals(task.id()));
                        partialPasses.addAndGet(partial ? 1 : 0);
                        return Pass.plan(snapshot, memory);
                    })
                    .run();

            assertThat(starts(inParts)).as("seed " + seed).isEqualTo(starts(whole));
            assertThat(inParts.unstarted())
                    .singleElement()
                    .extracting(Schedule.Unstarted::reason)
                    .asString()
                    .contains("no agent");
        }
        assertThat(partialPasses).hasValueGreaterThan(100);
    }

    private static List<String> starts(Schedule schedule) {
        return schedule.runs().stream()
                .map(run -> run.task().id() + " " + run.agent() + " " + run.start())
                .toList();
    }

    /** @param coupled adds a cap that is never reached, which keeps the replay from taking the farm apart */
    private static Scenario scenario(int seed, boolean coupled) {
        Random random = new Random(seed);
        List<Object> agents = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            agents.add(Map.of("name", "a" + i, "labels", "l" + i % 3, "executors", 4, "maxLoad", 10));
        }
        List<Object> tasks = new ArrayList<>();
        tasks.add(Map.of("id", "unfit", "duration", 1, "label", "nowhere", "maxAgents", coupled ? "5" : ""));
        for (int i = 0; i < 120; i++) {
            tasks.add(Map.of(
                    "id", "t" + i,
                    "job", "team" + random.nextInt(3) + "/job" + random.nextInt(3),
                    "label", "l" + random.nextInt(3),
                    "submit", random.nextInt(200),
                    "duration", 10 + random.nextInt(200),
                    "priority", 1 + random.nextInt(3),
                    "load", List.of(1, 3, 6, 10).get(random.nextInt(4))));
        }
        Map<String, Object> policy = Map.of("upperBound", 2, "halfLifeSeconds", 50, "agingSeconds", seed % 2 * 70);
        return ScenarioReader.read(Map.of("policy", policy, "agents", agents, "tasks", tasks));
    }
}
