package io.jenkins.plugins.fairlane.engine.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class TeamFolderTest {
    private final Policy policy =
            PolicyReader.read(Map.of("teams", List.of(Map.of("name", "web", "jobs", "acme/web/**"))));

    @Test
    void shouldNameWhereAJobTakesItsTurns() {
        for (String job :
                List.of("job", "acme/job", "acme/app/main", "acme/web/main", "a/b/c/d", "a/b/c/d/e/f/g/h/i/j/k")) {
            TeamFolder shown = of(job);
            assertThat(Objects.requireNonNullElse(shown.folder(), shown.team()))
                    .isEqualTo(new Tasks(policy)
                            .next(job, "", "", null, Map.of())
                            .account()
                            .name());
        }
    }

    @Test
    void shouldGiveAFolderTheNameThatJenkinsKnowsItBy() {
        assertThat(of("web/site/main")).isEqualTo(new TeamFolder("web (folder)", "web/site"));
    }

    private TeamFolder of(String job) {
        return TeamFolder.of(policy.teamOf(job).name(), job, policy);
    }
}
