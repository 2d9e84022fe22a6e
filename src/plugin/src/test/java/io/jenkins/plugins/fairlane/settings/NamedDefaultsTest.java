package io.jenkins.plugins.fairlane.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.htmlunit.html.HtmlInput;
import org.htmlunit.html.HtmlPage;
import org.htmlunit.html.HtmlSelect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;
import org.yaml.snakeyaml.Yaml;

/** For some keys, naming a value means something else than leaving the key out. */
class NamedDefaultsTest {
    private static final Map<String, Object> UNNAMED = Map.of(
            "pools", List.of(Map.of("name", "linux", "labels", "big")),
            "teams", List.of(Map.of("name", "web", "jobs", "web/**")),
            "rules", List.of(Map.of("jobs", "**", "load", "2")));
    private static final Map<String, String> NAMED =
            Map.of("mode", "enforce", "bestPriority", "1", "restFailingAgents", "true", "placement", "deep");

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldStoreJustWhatWasNamed() throws Throwable {
        Map<String, Object> all = new HashMap<>(UNNAMED);
        all.putAll(NAMED);
        sessions.then(rule -> {
            FairlaneSettings settings = FairlaneSettings.get();
            settings.apply(UNNAMED);
            rule.configRoundtrip();
            assertThat(new FairlaneSettings().toMap()).isEqualTo(UNNAMED);
            assertThat(exported().keySet().toArray()).containsOnly("pools", "teams", "rules");

            HtmlPage page = rule.createWebClient().goTo("configure");
            NAMED.forEach((key, value) -> {
                Object field =
                        page.getFirstByXPath("//section[.//*[@name='_.halfLifeSeconds']]//*[@name='_." + key + "']");
                if (field instanceof HtmlSelect select) {
                    select.setSelectedAttribute(value, true);
                } else {
                    ((HtmlInput) field).setValue(value);
                }
            });
            rule.submit(page.getFormByName("config"));
            assertThat(settings.toMap()).isEqualTo(all);
        });
        sessions.then(rule -> {
            FairlaneSettings settings = FairlaneSettings.get();
            rule.configRoundtrip();
            assertThat(settings.toMap()).isEqualTo(all);

            String export = new Yaml().dump(Map.of("unclassified", Map.of("fairlane", exported())));
            settings.apply(Map.of());
            ConfigurationAsCode.get().configureWith(YamlSource.of(Stored.stream(export)));
            assertThat(settings.toMap()).isEqualTo(all);
            assertThat(settings.policy().restFailingAgents()).isTrue();
        });
    }

    private static Map<?, ?> exported() throws Exception {
        ByteArrayOutputStream yaml = new ByteArrayOutputStream();
        ConfigurationAsCode.get().export(yaml);
        Map<String, Map<String, Map<?, ?>>> roots = new Yaml().load(yaml.toString(StandardCharsets.UTF_8));
        return roots.get("unclassified").get("fairlane");
    }
}
