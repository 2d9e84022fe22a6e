package io.jenkins.plugins.fairlane;

import static org.assertj.core.api.Assertions.assertThat;

import groovy.lang.GroovyShell;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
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

/** The demo shows one farm, whether in Jenkins or in the simulator. Jenkins has an organisation folder too. */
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
                .filteredOn(agent -> !"ci-1".equals(agent.getNodeName()))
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

    @Test
    void shouldFillTheOrganisationFolderAndSupersedeSomeOfItsBuilds(JenkinsRule jenkins) throws Exception {
        TestFarm farm = new TestFarm(jenkins);
        GroovyShell shell = new GroovyShell(jenkins.jenkins.getPluginManager().uberClassLoader);
        shell.evaluate(SEED.resolve("init.groovy.d/acme.groovy").toFile());
        Patience.await("every branch to wait", () -> jenkins.jenkins.getQueue().getItems().length >= 11);
        farm.settle();
        ((Runnable) shell.getVariable("pushAgain")).run();
        farm.settle();

        assertThat(farm.report().plan().waits())
                .map(Wait::task)
                .filteredOn(Task::isSuperseded)
                .map(task -> task.build().id())
                .containsExactlyInAnyOrder(
                        "acme/shop/CR-3#1", "acme/shop/CR-4#1", "acme/shop/CR-5#1", "acme/billing/CR-1#1");
        farm.abortAll();
    }

    private static List<String> each(Map<String, Object> farm, String list, Function<Map<?, ?>, String> describe) {
        return ((List<?>) farm.get(list))
                .stream()
                        .map(entry -> describe.apply((Map<?, ?>) entry))
                        .distinct()
                        .toList();
    }
}
