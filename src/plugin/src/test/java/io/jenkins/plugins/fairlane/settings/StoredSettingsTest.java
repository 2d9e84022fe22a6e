package io.jenkins.plugins.fairlane.settings;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.PerValue;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Superseded;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;

class StoredSettingsTest extends SharedJenkinsTest {
    @Test
    void shouldOpenWhatWasStoredAndNeverLoseAFileItCannotUse() throws Exception {
        FairlaneSettings settings = FairlaneSettings.get();
        UnusableSettingsMonitor monitor = ExtensionList.lookupSingleton(UnusableSettingsMonitor.class);
        String sample = Stored.text("settings.xml");
        Map<String, Object> latest = loadSample();
        assertThat(settings.policy().pools().get(0).hours().zone()).hasToString("Europe/Berlin");
        Files.delete(file());
        settings.apply(latest);
        assertThat(Files.readString(file()))
                .isEqualToIgnoringWhitespace(Files.readString(Stored.latest("settings.xml")));

        Map<String, Object> everyKey = load(sample);
        assertThat(settings.policy().mode()).isEqualTo(Mode.OBSERVE);
        assertThat(settings.policy().pools().get(0).labels()).containsExactly("linux-big", "old linux");
        assertThat(settings.policy().teamOf("web/shop").weight()).isEqualTo(2.5);
        assertThat(settings.policy().rules().get(0).options().toMap()).containsEntry("maxAgents", 8);
        Files.delete(file());
        settings.apply(everyKey);
        assertThat(Files.readString(file())).isEqualToIgnoringWhitespace(sample);

        Map<String, String> faults = Map.of(
                sample.replace("version=\"1\"", "version=\"2\""),
                "newer version",
                sample.replace(" version=\"1\"", ""),
                "names no version",
                sample.replace("<maxLoad>40", "<maxLoad>many"),
                "maxLoad must be",
                sample.replace("mode>", "mood>"),
                "unknown key 'mood'",
                sample.substring(0, 300),
                "damaged",
                "<string>other</string>",
                "damaged",
                "",
                "damaged");
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            Files.writeString(file(), fault.getKey());
            assertThat(new FairlaneSettings().policy().mode()).as("at startup").isEqualTo(Mode.OFF);
            settings.load();
            settings.save();
            assertThat(settings.storedFault()).contains(fault.getValue());
            assertThat(monitor.isActivated()).isTrue();
            assertThat(Files.readString(file())).isEqualTo(fault.getKey());
        }

        Files.writeString(file(), sample.replace("version=\"1\"", "version=\"2\""));
        String newer = Files.readString(file());
        settings.load();
        assertThat(rule.createWebClient()
                        .withJavaScriptEnabled(false)
                        .goTo("manage")
                        .asNormalizedText())
                .contains("Fairlane is off", "newer version");
        rule.configRoundtrip();
        assertThat(Files.readString(file())).isEqualTo(newer);

        settings.apply(Map.of("mode", "off"));
        assertThat(monitor.isActivated()).isFalse();
        assertThat(new FairlaneSettings().policy().mode()).isEqualTo(Mode.OFF);
        try (Stream<Path> home = Files.list(file().getParent())) {
            assertThat(home.filter(path -> path.toString().contains(".unusable-")))
                    .singleElement()
                    .satisfies(aside -> assertThat(Files.readString(aside)).isEqualTo(newer));
        }
    }

    @Test
    void shouldOpenTheKeysThatAnImportSets() throws Exception {
        load(Files.readString(Path.of("src/test/resources/stored/v3/imported-settings.xml")));

        Policy policy = FairlaneSettings.get().policy();
        assertThat(policy.fairShare()).isFalse();
        assertThat(policy.buildOrder()).isEqualTo(BuildOrder.FIFO);
        assertThat(policy.rules().get(0).cause()).isEqualTo(CauseKind.CLI);
        assertThat(policy.rules().get(0).wholeBuilds()).isTrue();
    }

    @Test
    void shouldOpenTheKeysForAnOrganisation() throws Exception {
        load(Stored.text("../v3/organisation-settings.xml"));

        Policy policy = FairlaneSettings.get().policy();
        assertThat(policy.teamOf("acme/ios-app/main").isWithin("mobile")).isTrue();
        assertThat(policy.pools().get(0).lendTo()).containsExactly("mobile");
        assertThat(policy.rules().get(0).superseded()).isEqualTo(Superseded.CANCEL);
        assertThat(policy.rules().get(1))
                .matches(rule -> rule.binding() && rule.stage() != null && rule.label() != null);
        assertThat(policy.rules().get(1).perValue()).isEqualTo(new PerValue(1, Set.of("TARGET")));
    }

    @Test
    void shouldStayOffAndKeepPoolLabelsUntilAnAdministratorActs() throws Exception {
        FairlaneSettings settings = FairlaneSettings.get();
        jenkins.setLabelString("linux-big");
        String damaged = Stored.text("settings.xml")
                .replace("<maxLoad>40", "<maxLoad>many")
                .replace("<labels>metal", "<labels>!metal");
        Files.writeString(file(), damaged);
        settings.load();
        rule.configRoundtrip();
        assertThat(settings.policy().mode()).isEqualTo(Mode.OFF);
        assertThat(settings.policy().pools()).extracting(Pool::name).containsExactly("linux");
        assertThat(jenkins.getLabel("linux").getNodes()).containsExactly(jenkins);
        assertThat(Files.readString(file())).isEqualTo(damaged);

        HtmlPage page = rule.createWebClient().goTo("configure");
        Forms.type(page, "agingSeconds", "30");
        rule.submit(page.getFormByName("config"));
        assertThat(settings.storedFault()).isNull();
        assertThat(new FairlaneSettings().toMap())
                .containsEntry("mode", "off")
                .containsEntry("agingSeconds", "30")
                .containsKey("pools");
    }

    @Test
    void shouldRefuseAChangeOnThePageThatCannotBeWritten() throws Exception {
        Files.createDirectories(file().resolve("in-the-way"));
        HtmlPage page = rule.createWebClient()
                .withThrowExceptionOnFailingStatusCode(false)
                .goTo("configure");
        Forms.type(page, "agingSeconds", "30");
        assertThat(Forms.submitUnchecked(rule, page).asNormalizedText())
                .contains("Fairlane's settings were not changed", "cannot be written");
        assertThat(FairlaneSettings.get().policy()).isEqualTo(PolicyReader.defaults());

        FairlaneSettings.get().apply(Map.of("agingSeconds", 60));
        assertThat(Problems.get().getMessages())
                .singleElement()
                .asString()
                .contains("could not save", "FairlaneSettings.xml");
        assertThat(Problems.get().fallbacks()).isZero();
    }

    /** Puts a policy in force that sets every key. */
    static Map<String, Object> loadSample() throws IOException {
        return load(Files.readString(Stored.latest("settings.xml")));
    }

    private static Map<String, Object> load(String sample) throws IOException {
        Files.writeString(file(), sample);
        FairlaneSettings.get().load();
        assertThat(FairlaneSettings.get().storedFault()).isNull();
        return FairlaneSettings.get().toMap();
    }

    private static Path file() {
        return Jenkins.get().getRootDir().toPath().resolve("io.jenkins.plugins.fairlane.settings.FairlaneSettings.xml");
    }
}
