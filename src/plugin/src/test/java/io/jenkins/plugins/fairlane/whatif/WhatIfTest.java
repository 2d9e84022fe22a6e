package io.jenkins.plugins.fairlane.whatif;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Item;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.Patience;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlButton;
import org.htmlunit.html.HtmlInput;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

class WhatIfTest extends FarmTest {
    private JenkinsRule.WebClient browser;

    @BeforeEach
    void recordThreeBuildsThatWait() throws Exception {
        browser = farm.rule().createWebClient().withJavaScriptEnabled(false);
        farm.policy("resources: [{name: rig, total: 1}]").agents(1, 2, "linux");
        for (String job : List.of("web/a", "web/b", "ops/c")) {
            farm.freestyle(job, "linux", "resources: rig");
        }
        for (int task = 0; task < 3; task++) {
            farm.advance(600);
            farm.finish(farm.running().keySet().iterator().next());
        }
    }

    @Test
    void shouldReplayOtherFarmsAndKeepWhatWasTypedAfterAMistake() throws Exception {
        compare(Map.of("agents", "1", "label", "linux", "total:rig", "3"));
        assertThat(report())
                .containsSubsequence(
                        "what really happened\t20m 00s",
                        "the policy in force, changed farm\t10m 00s",
                        "the policy in force\t20m 00s",
                        "stock Jenkins",
                        "under the policy in force, 3 of 3 tasks wait as long",
                        "1 more agent like a1; 3 of rig",
                        "One more of the resource rig",
                        "saves 20m 00s");
        assertThat(WhatIfPage.get().answer().report()).contains("\"web/a\"", "\"#1\"");

        HtmlPage refused = compare(Map.of("agents", "-2"));
        assertThat(refused.getElementById("fl-fault").getTextContent()).contains("only 1 agents match");
        assertThat(refused.<HtmlInput>getElementByName("total:rig").getValue()).isEqualTo("3");
        assertThat(compare(Map.of("agents", "<b>")).getElementById("fl-fault").getTextContent())
                .contains("such as 5 or -2, not '<b>'");
        assertThat(compare(Map.of("agents", "", "to", "2027-01-14"))
                        .getElementById("fl-fault")
                        .getTextContent())
                .contains("no task that ended");
    }

    @Test
    void shouldTryTheSettingsFormWithoutSavingIt() throws Exception {
        JenkinsRule.WebClient scripted = farm.rule().createWebClient();
        HtmlPage form = scripted.goTo("configure");
        Forms.type(form, "total", "many");
        form.getHtmlElementById("fl-try").click();
        Patience.await(
                "a refusal",
                () -> form.getElementById("fl-try-fault").getTextContent().contains("Total must be"));

        Forms.type(form, "total", "2");
        form.getHtmlElementById("fl-try").click();
        Patience.await(
                "the link",
                () -> !form.getElementById("fl-try-link").getAttribute("class").contains("hidden"));

        awaitAnswer();
        assertThat(report()).containsSubsequence("the edited policy\t13m 20s", "the policy in force\t20m 00s");
        assertThat(FairlaneSettings.get().policy().resources().totals().of("rig"))
                .isEqualTo(1);
    }

    @Test
    void shouldCancelAReplayAndShutOthersOut() throws Exception {
        // The replay cannot read the record meanwhile.
        synchronized (Recorder.get()) {
            HtmlPage running = browser.goTo("fairlane/whatIf/")
                    .<HtmlButton>querySelector("form[name=compare] button")
                    .click();
            running.<HtmlButton>querySelector("form[name=cancel] button").click();
        }
        assertThat(awaitAnswer().getElementById("fl-fault").getTextContent()).contains("cancelled");

        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .to("reader"));
        for (String path : List.of("whatIf/", "whatIf/report", "whatIf/progress", "import/")) {
            farm.rule()
                    .createWebClient()
                    .withJavaScriptEnabled(false)
                    .withBasicCredentials("reader")
                    .assertFails("fairlane/" + path, 403);
        }
    }

    private HtmlPage compare(Map<String, String> fields) throws Exception {
        HtmlPage page = browser.goTo("fairlane/whatIf/");
        fields.forEach((name, value) -> page.<HtmlInput>getElementByName(name).setValue(value));
        page.<HtmlButton>querySelector("form[name=compare] button").click();
        return awaitAnswer();
    }

    private HtmlPage awaitAnswer() throws Exception {
        Patience.await("the replay", () -> WhatIfPage.get().answer().progress() == null);
        return browser.goTo("fairlane/whatIf/");
    }

    private String report() throws Exception {
        return browser.goTo("fairlane/whatIf/report").asNormalizedText();
    }
}
