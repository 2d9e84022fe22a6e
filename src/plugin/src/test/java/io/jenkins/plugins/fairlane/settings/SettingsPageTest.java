package io.jenkins.plugins.fairlane.settings;

import static io.jenkins.plugins.fairlane.testing.Forms.field;
import static io.jenkins.plugins.fairlane.testing.Forms.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import hudson.model.FreeStyleProject;
import hudson.scheduler.CronTabList;
import hudson.slaves.Cloud;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.policy.Hours;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.DomNode;
import org.htmlunit.html.HtmlElement;
import org.htmlunit.html.HtmlElementUtil;
import org.htmlunit.html.HtmlOption;
import org.htmlunit.html.HtmlPage;
import org.htmlunit.html.HtmlSelect;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

class SettingsPageTest extends SharedJenkinsTest {
    private static final List<String> LISTS = List.of("resources", "pools", "teams", "rules", "bookings");

    @Test
    void shouldOfferEveryKeyWithHelpAndKeepItThroughASave() throws Exception {
        JenkinsRule.WebClient browser = rule.createWebClient();
        FairlaneSettings settings = FairlaneSettings.get();
        Policy defaults = settings.policy();
        rule.configRoundtrip();
        assertThat(settings.policy()).isSameAs(defaults).isEqualTo(PolicyReader.defaults());

        Map<String, Object> everyKey = StoredSettingsTest.loadSample();
        Policy policy = settings.policy();
        HtmlPage page = browser.goTo("configure");
        assertOffersWhatTheEngineReads(page, "");
        for (String list : LISTS) {
            assertOffersWhatTheEngineReads(page, list);
        }
        settings.apply(Map.of());
        rule.submit(page.getFormByName("config"));
        assertThat(settings.toMap()).isEqualTo(everyKey);
        assertThat(settings.policy()).isEqualTo(policy);
    }

    @Test
    void shouldCheckAPoolAsItIsTypedAndRefuseAWrongPolicyWhole() throws Exception {
        FairlaneSettings settings = FairlaneSettings.get();
        jenkins.setLabelString("big");
        jenkins.clouds.add(new IdleCloud());
        JenkinsRule.WebClient browser = rule.createWebClient();
        HtmlPage page = browser.goTo("configure");
        assertThat(field(page, "halfLifeSeconds").getAttribute("placeholder")).isEqualTo("600");
        press(page, "Add pool");

        assertThat(type(page, "agingSeconds", "<b>soon")).contains("This must be", "'<b>soon'");
        assertThat(type(page, "agingSeconds", "30")).isEmpty();
        assertThat(type(page, "name", "linux")).contains("provisions nothing");
        assertThat(type(page, "labels", "a && b")).contains("not a label expression");
        assertThat(type(page, "labels", "huge")).contains("No agent has");
        assertThat(type(page, "labels", "big huge")).isEmpty();
        assertThat(type(page, "maxLoad", "0")).contains("This must be a whole number from 1");
        assertThat(type(page, "maxLoad", " 40 ")).isEmpty();
        assertThat(type(page, "defaultLoad", "41")).contains("would never fit");
        type(page, "defaultLoad", "");
        rule.createSlave("mac", "", null);
        assertThat(type(page, "name", "mac")).contains("An agent has this name");
        type(page, "name", "linux");
        press(page, "Add team");
        rule.createFolder("app").createProject(FreeStyleProject.class, "main");
        assertThat(type(page, "jobs", "app/*, <b>old/**"))
                .contains("app/* matches app/main.", "<b>old/** matches no job");
        assertThat(type(page, "jobs", "app/** data/**")).contains("Put commas between");
        type(page, "jobs", "");
        rule.submit(page.getFormByName("config"));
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
        type(page, "owner", "web");
        assertThat(Forms.submitUnchecked(rule, page).asNormalizedText())
                .contains("pool 'linux': owner must be one of the teams");
        assertThat(settings.policy()).isSameAs(before);

        page = browser.goTo("configure");
        HtmlElementUtil.click(
                page.getFirstByXPath("//div[@name='pools']//button[contains(@class, 'repeatable-delete')]"));
        page.<DomNode>getByXPath("//div[@name='pools']").forEach(DomNode::remove);
        rule.submit(page.getFormByName("config"));
        assertThat(settings.policy().pools()).isEmpty();
    }

    @Test
    void shouldShowWhenHoursNextHoldAndReadThemAsJenkinsDoes() {
        TestClock.follow(() -> TestClock.START);
        EntryDescriptor form = (EntryDescriptor) jenkins.getDescriptorOrDie(PolicyEntry.BookingEntry.class);
        assertThat(form.doCheckHours("TZ=Europe/Berlin\n* 9-17 * * 1-4").getMessage())
                .isEqualTo("Next from Mon 18 Jan 09:00 to Mon 18 Jan 18:00 (Europe/Berlin).");
        assertThat(form.doCheckHours("0 9-17 * * 1-4").getMessage()).contains("That is one minute");
        assertThat(form.doCheckHours("H 9 * * *").kind).isEqualTo(FormValidation.Kind.ERROR);

        Random random = new Random(1);
        for (String lines : List.of(
                "* 9-17 * * 1-5",
                "*/7 */5 * * 7",
                "5-50/9,3 * */4 2-11/3 *",
                "TZ=Asia/Kolkata\n* * 1-15 * 0,3\n# x\n* 4 * * *",
                "TZ=PST\n* 1-2 * * *")) {
            CronTabList triggers = CronTabList.create(lines);
            Hours hours = Hours.KEY.parse(lines);
            Map<Boolean, Long> agreements = random.longs(20_000, 1_800_000_000, 1_860_000_000)
                    .mapToObj(Instant::ofEpochSecond)
                    .collect(Collectors.partitioningBy(
                            time -> hours.include(time, ZoneId.systemDefault())
                                    == triggers.check(GregorianCalendar.from(time.atZone(ZoneId.systemDefault()))),
                            Collectors.counting()));
            assertThat(agreements.get(false)).as(lines).isZero();
        }
    }

    @Test
    void shouldSetEachPropertyToWhatItsGetterGives() throws Exception {
        FairlaneSettings settings = FairlaneSettings.get();
        Map<String, Object> everyKey = StoredSettingsTest.loadSample();
        FairlaneSettings stored = new FairlaneSettings();
        settings.apply(Map.of());
        settings.setTeams(stored.getTeams());
        settings.setResources(stored.getResources());
        for (String property : keysOf("")) {
            // As a Groovy script would, which converts a value to the setter's type.
            InvokerHelper.setProperty(settings, property, InvokerHelper.getProperty(stored, property));
        }
        assertThat(settings.toMap()).isEqualTo(everyKey);
    }

    private static void press(HtmlPage page, String button) throws IOException {
        HtmlElementUtil.click(page.getFirstByXPath("//button[contains(., '" + button + "')]"));
    }

    /** @param list the list whose first entry is looked at; empty for the top level */
    private static void assertOffersWhatTheEngineReads(HtmlPage page, String list) throws IOException {
        String part = list.isEmpty() ? "//section[.//*[@name='_.halfLifeSeconds']]" : "//div[@name='" + list + "']";
        List<String> keys = keysOf(list).stream()
                .filter(key -> !list.isEmpty() || !LISTS.contains(key))
                .toList();
        String ownFields = "//*[starts-with(@name, '_.')]" + (list.isEmpty() ? "[not(ancestor::details)]" : "");
        assertThat(page.<HtmlElement>getByXPath("(" + part + ")[1]" + ownFields))
                .extracting(field -> field.getAttribute("name").substring(2))
                .containsExactlyElementsOf(keys);
        for (String key : keys) {
            HtmlElement field = page.getFirstByXPath(part + "//*[@name='_." + key + "']");
            HtmlElement help = field.getFirstByXPath(
                    "ancestor::div[contains(@class, 'jenkins-form-item')][1]//a[contains(@class, 'jenkins-help-button')]");
            WebRequest request = new WebRequest(page.getFullyQualifiedUrl(help.getAttribute("helpurl")));
            WebResponse helpText = page.getWebClient().loadWebResponse(request);
            assertThat(helpText.getStatusCode()).as(key).isEqualTo(200);
            assertThat(helpText.getContentAsString()).as(key).hasSizeGreaterThan(40);
            String unset = field.getAttribute("placeholder");
            if (field instanceof HtmlSelect select) {
                assertThat(select.getOptions().stream().skip(1).map(HtmlOption::getValueAttribute))
                        .containsExactly(refusal(list, key)
                                .replaceAll(".* must be (one of )?|, not .*", "")
                                .split(", | or "));
                unset = select.getOption(0).getText().replaceAll("Not set \\(|\\)", "");
            } else {
                assertThat(field.getAttribute("checkurl")).as(key).isNotEmpty();
            }
            if (list.isEmpty()) {
                assertThat(unset).as(key).isNotEmpty();
                // No value of these means the same as none.
                if (!List.of("placement", "bestPriority", "machineMethod").contains(key)) {
                    assertThat(PolicyReader.read(Map.of(key, unset.split(",")[0])))
                            .as(key)
                            .isEqualTo(PolicyReader.defaults());
                }
            }
        }
    }

    /** The engine lists its keys when it refuses an unknown one, and its choices when it refuses a value. */
    private static List<String> keysOf(String list) {
        return List.of(refusal(list, "?").split("the keys are ")[1].split(", "));
    }

    private static String refusal(String list, String key) {
        Map<String, ?> wrong = Map.of(key, "?");
        return catchThrowable(() -> PolicyReader.read(list.isEmpty() ? wrong : Map.of(list, List.of(wrong))))
                .getMessage();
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
