package io.jenkins.plugins.fairlane;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;
import org.yaml.snakeyaml.Yaml;

/** The demo shows one farm, whether in Jenkins or in the simulator. */
@WithJenkins
class DemoSeedTest {
    private static final Path SEED = Path.of("../../work/seed");

    @Test
    void shouldSetUpTheFarmOfTheSimulatorsExample(JenkinsRule jenkins) throws Exception {
        Map<String, Object> farm = new Yaml().load(Files.readString(Path.of("../../examples/farm.yaml")));
        String seed = Files.readString(SEED.resolve("jenkins.yaml"))
                .replace("${JENKINS_HOME}", "home")
                .replace("${DEMO_URL}", jenkins.getURL().toString());
        ConfigurationAsCode.get().configureWith(YamlSource.of(Stored.stream(seed)));

        Policy simulated = PolicyReader.read(farm.get("policy"));
        assertThat(FairlaneSettings.get().policy().pools()).isEqualTo(simulated.pools());
        assertThat(FairlaneSettings.get().policy().teams()).isEqualTo(simulated.teams());
        assertThat(jenkins.jenkins.getNodes())
                .map(agent -> agent.getNodeName() + " " + agent.getLabelString() + " " + agent.getNumExecutors())
                .containsExactlyElementsOf(each(
                        farm,
                        "agents",
                        agent -> agent.get("name") + " " + agent.get("labels") + " " + agent.get("executors")));

        WorkflowJob edited = jenkins.createProject(WorkflowJob.class);
        CpsFlowDefinition.DescriptorImpl editor =
                jenkins.jenkins.getDescriptorByType(CpsFlowDefinition.DescriptorImpl.class);
        for (String job : each(farm, "tasks", task -> task.get("job").toString())) {
            String script = Files.readString(SEED.resolve("jenkinsfiles/" + job + ".groovy"));
            assertThat(editor.doCheckScriptCompile(edited, script).toString())
                    .as(job)
                    .contains("\"success\"");
        }
    }

    private static List<String> each(Map<String, Object> farm, String list, Function<Map<?, ?>, String> describe) {
        return ((List<?>) farm.get(list))
                .stream()
                        .map(entry -> describe.apply((Map<?, ?>) entry))
                        .distinct()
                        .toList();
    }
}
