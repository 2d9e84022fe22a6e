package io.jenkins.plugins.fairlane.settings;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.LabelFinder;
import hudson.model.Node;
import hudson.model.Slave;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

class AgentSettingsTest extends SharedJenkinsTest {
    @Test
    void shouldMakeAPoolsNameALabelForAsLongAsThePoolExists() throws Exception {
        extend(LabelFinder.class, new Detector());
        FairlaneSettings settings = FairlaneSettings.get();
        Node agent = storedAgent(Stored.text("node.xml"));
        jenkins.setLabelString("big");
        FreeStyleProject job = rule.createFreeStyleProject();
        job.setAssignedLabel(jenkins.getLabel("linux&&big"));
        Future<?> build = job.scheduleBuild2(0);
        assertThat(members("linux")).isEmpty();

        settings.apply(Map.of(
                "pools",
                List.of(
                        pool("linux", "big linux-small"),
                        pool("named", "small-1"),
                        pool("found", "detected"),
                        pool("nested", "linux"))));
        build.get(1, TimeUnit.MINUTES);
        assertThat(members("linux")).containsExactlyInAnyOrder(jenkins, agent);
        assertThat(members("named")).containsExactly(agent);
        assertThat(members("found")).containsExactly(agent);
        assertThat(members("nested")).isEmpty();
        assertThat(PoolLabels.ownLabels(agent)).containsExactlyInAnyOrder("small-1", "linux-small", "detected");

        settings.apply(Map.of("pools", List.of(pool("linux", "linux-small"), pool("big", "big"))));
        assertThat(members("linux")).containsExactly(agent);
        assertThat(members("linux&&big")).isEmpty();
        assertThat(members("named")).isEmpty();
        assertThat(PoolLabels.ownLabels(jenkins)).containsExactlyInAnyOrder("built-in", "big");
    }

    @Test
    void shouldKeepAnAgentsOwnLimit() throws Exception {
        String sample = Stored.text("node.xml");
        assertThat(MaxLoadProperty.of(jenkins)).isNull();
        assertThat(MaxLoadProperty.of(storedAgent(sample.replace(">10<", ">-1<"))))
                .isNull();
        Node agent = storedAgent(sample);
        assertThat(MaxLoadProperty.of(agent)).isEqualTo(10);

        JenkinsRule.WebClient browser = rule.createWebClient().withThrowExceptionOnFailingStatusCode(false);
        HtmlPage page = browser.getPage(agent, "configure");
        assertThat(Forms.type(page, "maxLoad", "1.5")).contains("This must be a whole number");
        HtmlPage refusal = Forms.submitUnchecked(rule, page);
        assertThat(refusal.getWebResponse().getStatusCode()).isEqualTo(400);
        assertThat(refusal.asNormalizedText()).contains("maxLoad must be");
        assertThat(MaxLoadProperty.of(jenkins.getNode("small-1"))).isEqualTo(10);

        page = browser.getPage(agent, "configure");
        Forms.type(page, "maxLoad", "25");
        assertThat(Forms.type(page, "resources", "Rig")).contains("unknown resource 'rig'");
        rule.submit(page.getFormByName("config"));
        assertThat(MaxLoadProperty.of(jenkins.getNode("small-1"))).isEqualTo(25);
        assertThat(MaxLoadProperty.resourcesOf(jenkins.getNode("small-1"))).hasToString("rig: 1");
        assertThat(MaxLoadProperty.resourcesOf(storedAgent(Files.readString(Stored.latest("node.xml")))))
                .hasToString("test-rig: 2");
    }

    private static Node storedAgent(String xml) throws IOException {
        Node agent = (Node) Jenkins.XSTREAM2.fromXML(xml);
        Jenkins.get().addNode(agent);
        return agent;
    }

    private static Map<String, String> pool(String name, String labels) {
        return Map.of("name", name, "labels", labels);
    }

    private static Set<Node> members(String label) {
        return Jenkins.get().getLabel(label).getNodes();
    }

    /** Derives a label from those of all other finders, as some plugins do. */
    private static final class Detector extends LabelFinder {
        @Override
        public Collection<LabelAtom> findLabels(Node node) {
            LabelFinder.all().stream().filter(other -> other != this).forEach(other -> other.findLabels(node));
            return node instanceof Slave ? List.of(Jenkins.get().getLabelAtom("detected")) : List.of();
        }
    }
}
