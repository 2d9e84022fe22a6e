package io.jenkins.plugins.fairlane.soak;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.TopLevelItem;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/**
 * Plays the same random builds and events beside other plugins with Fairlane off, with no policy, and enforcing caps,
 * loads, priorities and preemption. {@code -Dparity.seeds=N} plays more seeds, from {@code -Dparity.seed} on.
 */
class StockParityTest {
    private static final int FIRST_SEED = Integer.getInteger("parity.seed", 2);
    private static final int SEEDS = Integer.getInteger("parity.seeds", 1);

    @RegisterExtension
    private final RealJenkinsExtension separate = Installation.withoutFairlane();

    @Test
    @WithJenkins
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void shouldFinishWhateverStockJenkinsFinishesWithTheSameResult(JenkinsRule rule) throws Exception {
        TestFarm farm = new TestFarm(rule).agents(2, 2, "linux");
        farm.agent("w1", 1, "windows");
        int preemptions = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Play play = Play.draw(random);
            for (Recipe recipe : play.recipes()) {
                recipe.create(farm);
            }

            FairlaneSettings.get().apply(Map.of("mode", "off"));
            Play.Ending stock = play.run(farm, "stock-");
            assertThat(stock.results())
                    .as("seed %d in stock Jenkins", seed)
                    .hasSizeGreaterThan(play.requests().size() / 2);
            assertThat(stock.quietened()).isTrue();

            for (Map<String, Object> policy : List.of(Map.<String, Object>of(), policy(random))) {
                FairlaneSettings.get().apply(policy);
                assertThat(FairlaneSettings.get().policy().enforced()).isTrue();
                Play.Ending enforced = play.run(farm, policy.isEmpty() ? "default-" : "policy-");
                assertThat(enforced.results())
                        .as("seed %d under %s, which left %s of %s", seed, policy, enforced.stuck(), play)
                        .containsAllEntriesOf(stock.results());
                assertThat(enforced.quietened())
                        .as("seed %d under %s: the matrix build ends before a shutdown", seed, policy)
                        .isTrue();
                preemptions += enforced.preemptions();
            }
            for (TopLevelItem folder : rule.jenkins.getItems()) {
                folder.delete();
            }
        }
        assertThat(preemptions).as("preemptions").isPositive();
        assertThat(Problems.get().getMessages()).isEmpty();
    }

    @Test
    void shouldLoseNothingToAnUploadOrAnEarlyRestartWithNoPolicy() throws Throwable {
        Installation.play(separate, false, 1);
    }

    @Test
    void shouldLoseNothingToAnUploadOrAnEarlyRestartUnderAPolicy() throws Throwable {
        Installation.play(separate, true, 1);
    }

    private static Map<String, Object> policy(Random random) {
        Limits drawn = Limits.draw(random);
        Map<String, Integer> caps = new TreeMap<>();
        drawn.caps().keySet().forEach(team -> caps.put(team, 1 + random.nextInt(2)));
        Map<String, Object> settings = new Limits(
                        caps,
                        Map.of("linux", 3 + random.nextInt(3), "windows", 3),
                        false,
                        drawn.aging(),
                        drawn.licences(),
                        0,
                        drawn.tuning())
                .toSettings();
        settings.putAll(Map.of("preemption", "priority", "preemptAfterSeconds", 0, "maxPreemptions", 2));
        return settings;
    }
}
