package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AgentPageRun extends Chromium {
    private static final String AGENT = "büro " + "long-name-".repeat(9);

    @Test
    void shouldShowARestAndEndIt() throws Exception {
        farm.policy("restFailingAgents: true").agent(AGENT, 1, "sick");
        farm.agent("sound", 1, "");
        farm.freestyle("long", "sound", "");
        for (String job : List.of("one", "two", "three")) {
            farm.freestyle(job, "sick", "");
            farm.fail(job);
        }
        farm.freestyle("next", "", "");

        for (int width : List.of(390, 1280)) {
            resize(width);
            open(jenkins.getComputer(AGENT).getUrl());
            photograph("rest-" + width);
            assertFits("#fl-rest, #fl-rest button");
        }
        assertThat(farm.running()).containsOnlyKeys("long");
        click("#fl-rest button");

        await(
                "the rest to end",
                () -> text("#fl-rest").isEmpty() && farm.running().containsKey("next"));
        assertThat(text("h1")).contains(AGENT);
    }
}
