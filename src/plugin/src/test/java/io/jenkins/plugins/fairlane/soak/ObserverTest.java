package io.jenkins.plugins.fairlane.soak;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersAction;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.fairlane.testing.Pause;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** The soak run's verdict is worth only as much as its observer's ability to object. */
@WithJenkins
class ObserverTest {
    private static final Limits TIGHT = new Limits(
            Map.of("web", 1, "data", 1),
            Map.of("linux", 6, "windows", 6),
            true,
            false,
            Limits.FEWEST_LICENCES,
            0,
            Map.of());

    private static final Limits UNCAPPED =
            new Limits(Map.of(), TIGHT.maxLoads(), false, false, Limits.FEWEST_LICENCES, 0, Map.of());

    @Test
    void shouldObjectToExceededLimitsIdleExecutorsAndBuildsThatAreLostOrFail(JenkinsRule rule) throws Exception {
        try (Soak soak = new Soak(1, true)) {
            List<String> violations = soak.observer.violations;
            soak.begin(rule);
            soak.faults.changePolicy(UNCAPPED, Map.of());
            soak.placeOnEmptyFarm();
            soak.faults.changePolicy(TIGHT, Map.of());
            soak.submit(11);
            soak.look();
            soak.finish();
            assertThat(violations).as("while Fairlane enforces").isEmpty();

            soak.faults.changePolicy(TIGHT, Map.of("mode", "off"));
            soak.submit(soak.recipes.stream()
                    .filter(recipe -> recipe.kind() == Recipe.Kind.PARALLEL && recipe.maxAgents() < 3)
                    .findFirst()
                    .orElseThrow());
            soak.recipes.stream()
                    .filter(recipe -> recipe.team().equals("data") && recipe.wishes() != Wishes.NONE)
                    .forEach(recipe -> IntStream.range(0, 3).forEach(again -> soak.submit(recipe)));
            soak.submit(17);
            soak.look();
            rule.jenkins
                    .getItemByFullName("web/app/job-0", WorkflowJob.class)
                    .setDefinition(new CpsFlowDefinition("error 'failed at the gate'", true));
            soak.observer.submitted("broken");
            rule.jenkins
                    .getItemByFullName("web/app/job-0", WorkflowJob.class)
                    .scheduleBuild2(0, new ParametersAction(new StringParameterValue(Recipe.ID, "broken")))
                    .get();
            soak.finish();
            for (String limit : List.of(
                    "maxExecutors",
                    "maxAgents",
                    "maxLoad",
                    "exclusivity",
                    "maxBuilds",
                    "the licences",
                    "the emulators")) {
                assertThat(violations).anyMatch(violation -> violation.contains(" exceeds " + limit));
            }
            assertThat(violations).contains("build broken should have succeeded once, but ended with [FAILURE]");

            soak.faults.changePolicy(UNCAPPED, Map.of("placement", "wide"));
            soak.placeOnEmptyFarm();
            assertThat(violations).anyMatch(violation -> violation.startsWith("a build should be gathered"));
            soak.finish();

            violations.clear();
            soak.faults.changePolicy(TIGHT, Map.of());
            Pause.set(true);
            soak.submit(Recipe.FAN_OUT);
            soak.finish();
            assertThat(violations).anyMatch(violation -> violation.contains(" idles while build 44 "));
            assertThat(violations).contains("build 44 never ended");
            Pause.set(false);
            soak.look();
            soak.finish();

            soak.faults.changePolicy(UNCAPPED, Map.of("sizing", "off"));
            soak.submitLargeBuilds();
            soak.look();
            soak.finish();
            assertThat(violations).anyMatch(violation -> violation.contains(" exceeds the memory"));
        }
    }
}
