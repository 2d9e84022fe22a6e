package io.jenkins.plugins.fairlane.settings;

import static io.jenkins.plugins.fairlane.testing.Forms.field;
import static io.jenkins.plugins.fairlane.testing.Forms.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import hudson.slaves.Cloud;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.form.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.htmlunit.html.DomNode;
import org.htmlunit.html.HtmlElementUtil;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

@WithJenkins
class SettingsPageTest {
    @Test
    void shouldOfferEveryKeyWithHelpAndKeepItThroughASave(JenkinsRule jenkins) throws Exception {
        assertThat(names(PolicyForm.TOP_LEVEL.fields(), "pools", "teams", "rules"))
                .containsExactlyInAnyOrderElementsOf(keysOfEngine(Map.of("?", 1)));
        for (PolicyForm.Listing listing : PolicyForm.LISTINGS) {
            assertThat(names(listing.form().fields()))
                    .containsExactlyInAnyOrderElementsOf(keysOfEngine(Map.of(listing.name(), List.of(Map.of("?", 1)))));
        }
        JenkinsRule.WebClient browser = jenkins.createWebClient();
        for (Field field : PolicyForm.ALL_FIELDS.fields()) {
            assertThat(browser.goTo(field.helpUrl().substring(1)).asNormalizedText())
                    .as(field.id())
                    .hasSizeGreaterThan(40);
        }

        FairlaneSettings settings = FairlaneSettings.get();
        Policy defaults = settings.policy();
        jenkins.configRoundtrip();
        assertThat(settings.policy()).isSameAs(defaults).isEqualTo(PolicyReader.defaults());

        Map<String, Object> everyKey = StoredSettingsTest.loadSample();
        Policy policy = settings.policy();
        HtmlPage page = browser.goTo("configure");
        settings.apply(Map.of());
        jenkins.submit(page.getFormByName("config"));
        assertThat(settings.toMap()).isEqualTo(everyKey);
        assertThat(settings.policy()).isEqualTo(policy);
    }

    @Test
    void shouldCheckAPoolAsItIsTypedAndRefuseAWrongPolicyWhole(JenkinsRule jenkins) throws Exception {
        FairlaneSettings settings = FairlaneSettings.get();
        jenkins.jenkins.setLabelString("big");
        jenkins.jenkins.clouds.add(new IdleCloud());
        JenkinsRule.WebClient browser = jenkins.createWebClient();
        HtmlPage page = browser.goTo("configure");
        assertThat(field(page, "halfLifeSeconds").getAttribute("placeholder")).isEqualTo("600");
        press(page, "Add pool");

        assertThat(type(page, "agingSeconds", "<b>soon")).contains("agingSeconds must be", "'<b>soon'");
        assertThat(type(page, "agingSeconds", "30")).isEmpty();
        assertThat(type(page, "name", "linux")).contains("provisions nothing");
        assertThat(type(page, "labels", "a && b")).contains("not a label expression");
        assertThat(type(page, "labels", "huge")).contains("No agent has");
        assertThat(type(page, "labels", "big huge")).isEmpty();
        assertThat(type(page, "maxLoad", "0")).contains("maxLoad must be a whole number from 1");
        assertThat(type(page, "maxLoad", " 40 ")).isEmpty();
        press(page, "Add team");
        jenkins.submit(page.getFormByName("config"));
        assertThat(settings.toMap())
                .isEqualTo(Map.of(
                        "agingSeconds",
                        "30",
                        "pools",
                        List.of(Map.of("name", "linux", "labels", "big huge", "maxLoad", "40"))));

        Policy before = settings.policy();
        browser.setThrowExceptionOnFailingStatusCode(false);
        page = browser.goTo("configure");
        type(page, "agingSeconds", "60");
        assertThat(type(page, "owner", "web")).contains("No saved team");
        assertThat(jenkins.submit(page.getFormByName("config")).asNormalizedText())
                .contains("pool 'linux': owner must be one of the teams");
        assertThat(settings.policy()).isSameAs(before);

        page = browser.goTo("configure");
        HtmlElementUtil.click(
                page.getFirstByXPath("//div[@name='pools']//button[contains(@class, 'repeatable-delete')]"));
        page.<DomNode>getByXPath("//div[@name='pools']").forEach(DomNode::remove);
        jenkins.submit(page.getFormByName("config"));
        assertThat(settings.policy().pools()).isEmpty();
    }

    private static void press(HtmlPage page, String button) throws IOException {
        HtmlElementUtil.click(page.getFirstByXPath("//button[contains(., '" + button + "')]"));
    }

    private static List<String> names(List<Field> fields, String... more) {
        return Stream.concat(fields.stream().map(Field::name), Stream.of(more)).toList();
    }

    /** The engine lists its keys when it refuses an unknown one. */
    private static List<String> keysOfEngine(Map<String, ?> withUnknownKey) {
        String message = catchThrowable(() -> PolicyReader.read(withUnknownKey)).getMessage();
        return List.of(message.split("the keys are ")[1].split(", "));
    }

    private static final class IdleCloud extends Cloud {
        IdleCloud() {
            super("idle");
        }

        @Override
        public boolean canProvision(CloudState state) {
            return false;
        }
    }
}
