package io.jenkins.plugins.fairlane.soak;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.TopLevelItem;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Plays the same random builds beside other plugins with Fairlane off, and then enforcing caps, loads, priorities and
 * preemption. {@code -Dparity.seeds=N} plays more seeds, from {@code -Dparity.seed} on.
 */
class StockParityTest extends FarmTest {
    private static final int FIRST_SEED = Integer.getInteger("parity.seed", 1);
    private static final int SEEDS = Integer.getInteger("parity.seeds", 3);

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void shouldFinishWhateverStockJenkinsFinishesWithTheSameResult() throws Exception {
        farm.agents(2, 2, "linux").agent("w1", 1, "windows");
        int preemptions = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Play play = Play.draw(random);
            Map<String, Object> policy = policy(random);
            for (Recipe recipe : play.recipes()) {
                recipe.create(farm);
            }

            FairlaneSettings.get().apply(Map.of("mode", "off"));
            Play.Ending stock = play.run(farm, "stock-");
            FairlaneSettings.get().apply(policy);
            Play.Ending enforced = play.run(farm, "enforced-");

            assertThat(stock.results())
                    .as("seed %d in stock Jenkins", seed)
                    .hasSizeGreaterThan(play.requests().size() / 2);
            assertThat(enforced.results())
                    .as("seed %d under %s, which left %s of %s", seed, policy, enforced.stuck(), play)
                    .containsAllEntriesOf(stock.results());
            preemptions += enforced.preemptions();
            for (TopLevelItem folder : jenkins.getItems()) {
                folder.delete();
            }
        }
        assertThat(preemptions).as("preemptions").isPositive();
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
