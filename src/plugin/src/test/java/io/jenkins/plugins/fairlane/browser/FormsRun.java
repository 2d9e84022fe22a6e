package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.FreeStyleProject;
import hudson.security.csrf.DefaultCrumbIssuer;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import jenkins.util.HttpServletFilter;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** A mistake keeps each form on screen, filled in, and a corrected one is saved. */
class FormsRun extends Chromium {
    private static final String SAVE = "button[name=Submit]";

    @Test
    void shouldRefuseTheSettingsAndShowThirtyEntriesToReorder() throws Exception {
        farm.agents(1, 1, "big");
        farm.policy(IntStream.range(0, 30)
                .mapToObj(pool -> "{name: pool" + pool + ", labels: big, maxLoad: 40}")
                .collect(Collectors.joining(",", "pools: [", "]")));
        open("manage/configure");
        assertThat(text(".fl-entry summary")).startsWith("pool0 · Labels: big · Maximum load: 40|pool1");
        assertThat(number("document.querySelector('[data-kind=pool]').offsetHeight"))
                .isLessThan(30 * 48);

        type("[name=system_message]", "typed above");
        click("[name=pools]:nth-child(2) summary");
        type("[name=pools]:nth-child(2) [name='_.name']", "pool0");
        click("[name=pools]:nth-child(2) summary");
        assertRefused(SAVE, "pool 'pool0': another pool has the same name");
        assertThat(number("document.querySelectorAll('.fl-entry[open]').length"))
                .isEqualTo(2);
        type("[name=pools]:nth-child(2) [name='_.name']", "second");
        type("[name=pools]:nth-child(2) [name='_.maxLoad']", "0");
        assertRefused(".apply-button", "pool 'second': Maximum load must be");
        assertThat(jenkins.getSystemMessage()).isNull();

        type("[name=pools]:nth-child(2) [name='_.maxLoad']", "7");
        find("[name=pools]:nth-child(2) .fl-move[data-up]").sendKeys(Keys.ENTER);
        click("[name=pools]:nth-child(1) summary");
        click("[name=pools]:nth-child(2) summary");
        photograph("settings");
        click("[name=pools]:nth-child(3) .repeatable-delete");
        await("29 pools", () -> number("document.querySelectorAll('[name=pools]').length") == 29);
        click("[data-kind=rule] .repeatable-add");
        type("[name=rules] [name='_.jobs']", "web/**");
        click(SAVE);
        await("the settings", () -> FairlaneSettings.get().policy().rules().size() == 1);
        assertThat(FairlaneSettings.get().policy().pools())
                .extracting(Pool::name)
                .startsWith("second", "pool0", "pool3");
        assertThat(jenkins.getSystemMessage()).isEqualTo("typed above");
    }

    @Test
    void shouldTakeTheKeysForAnOrganisation() throws Exception {
        String parent = "department-".repeat(12) + "<b>";
        farm.policy("""
                teams: [{name: web, jobs: 'web/**'}, {name: '%s', jobs: other}]
                pools: [{name: macs, labels: mac, owner: web}]
                rules: [{branch: pull_request}]
                """.formatted(parent));
        open("manage/configure");
        click("[name=teams]:nth-child(1) summary");
        click("[name=pools]:nth-child(1) summary");
        click("[name=rules]:nth-child(1) summary");

        type("[name=teams]:nth-child(1) [name='_.parent']", "web");
        assertRefused(SAVE, "team 'web': Parent team leads back to this team");
        type("[name=teams]:nth-child(1) [name='_.parent']", parent);
        type("[name='_.lendTo']", "nobody");
        assertRefused(SAVE, "Teams that may borrow it must be one of the teams");
        type("[name='_.lendTo']", parent);
        type("[name=rules] [name='_.stage']", "Deploy");
        type("[name=rules] [name='_.label']", "mac && arm");
        type("[name='_.maxBuildsPer']", "TARGET");
        assertRefused(SAVE, "needs Maximum builds in the same rule");
        type("[name=rules] [name='_.maxBuilds']", "1");
        photograph("organisation-settings");
        click(SAVE);

        await(
                "the settings",
                () -> FairlaneSettings.get().policy().rules().get(0).perValue() != null);
        assertThat(FairlaneSettings.get().policy().teamOf("web/app").isWithin(parent))
                .isTrue();
        assertThat(FairlaneSettings.get().policy().pools().get(0).lendTo()).containsExactly(parent);
    }

    @Test
    void shouldShowAnImportWithLongNamesAndLeadToItsSettings() throws Exception {
        String category = "<b>MATLAB</b> " + "seats".repeat(20);
        OtherPlugins.defineCategory(category, 1, 2);
        for (int job = 0; job < 22; job++) {
            farm.pipelineJob("long-name-".repeat(job == 0 ? 12 : 1) + job, "")
                    .addProperty(OtherPlugins.throttleCategory(category));
        }
        farm.policy("mode: observe");
        open("fairlane/import/");
        click("#fl-differences summary");
        assertThat(text("#fl-differences")).contains("whole builds", "and 2 more");
        photograph("import");
        resize(390);
        assertFits("#fl-additions td, #fl-differences li, #fl-subpage button");
        photograph("import-phone");
        resize(1280);
        click("button[value=enforce]");

        click("a[href$='configure#fairlane']");
        find("[name='_.fairShare']");
        await(
                "Fairlane's section",
                () -> Math.abs(number("document.querySelector('[name=\"_.fairShare\"]').getBoundingClientRect().top")
                                - 450)
                        < 450);
        photograph("settings-top");
    }

    @Test
    void shouldMarkTheFieldAtFaultWhateverItsEntryIsCalled() throws Exception {
        String name = "büro's: maxLoad must " + "long-name-".repeat(12);
        farm.policy("{teams: [{name: web, jobs: web}, {name: \"" + name
                + "\", jobs: shop}], bookings: [{labels: a, hours: '* 1 * * *'}]}");
        open("manage/configure");
        String team = "[name=teams]:nth-child(2) ";
        click(team + "summary");
        type(team + "[name='_.weight']", "heavy" + Keys.TAB);
        awaitText(team + ".validation-error-area", "This must be a number");
        click(team + "summary");
        assertRefused(SAVE, "team 'büro's: maxLoad must long-name-");
        assertThat(text(".fl-refusal")).contains("Weight must be a number");
        assertThat(find("[aria-invalid]")).isEqualTo(find(team + "[name='_.weight']"));
        assertFits(".fl-refusal, .fl-entry");
        photograph("refusal");

        type(team + "[name='_.weight']", "2.5");
        click("[name=bookings] summary");
        type("[name=bookings] [name='_.hours']", "H 9 * * *" + Keys.TAB);
        awaitText("[name=bookings] .validation-error-area", "pick one minute");
        assertRefused(".apply-button", "booking 'a': Hours 'H 9 * * *'");
        assertThat(find("[aria-invalid]").getTagName()).isEqualTo("textarea");
        photograph("hours");

        type("[name=bookings] [name='_.hours']", "* 9 * * *");
        click(".apply-button");
        await(
                "the settings",
                () -> FairlaneSettings.get().policy().teamOf("shop").weight() == 2.5);
        assertThat(number("document.querySelectorAll('.fl-section [aria-invalid]').length"))
                .isZero();
    }

    @Test
    void shouldRefuseAJobsOptionsUnlessTheyAreSwitchedOff() throws Exception {
        FreeStyleProject job = farm.job(FreeStyleProject.class, "job");
        job.addProperty(TestFarm.property("maxAgents: 3"));
        open("job/job/configure");
        type("[name='_.minAgents']", "5");
        assertRefused(SAVE, "Minimum agents must be at most Maximum agents, which is 3, not 5");

        browser.executeScript(
                "[...document.querySelectorAll('label')].find(label => label.textContent.includes('Fairlane scheduling options')).click()");
        click(SAVE);
        await("the job", () -> job.getProperty(FairlaneJobProperty.class) == null);
    }

    @Test
    void shouldRefuseAnAgentsLimit() throws Exception {
        DumbSlave agent = new DumbSlave("agent", "agent", new JNLPLauncher());
        agent.getNodeProperties().add(new MaxLoadProperty("10"));
        jenkins.addNode(agent);
        open("computer/agent/configure");
        type("[name='_.maxLoad']", "2.5");
        assertRefused(SAVE, "Maximum load must be a whole number");

        type("[name='_.maxLoad']", "25");
        click(SAVE);
        await("the agent", () -> MaxLoadProperty.of(jenkins.getNode("agent")) == 25);
    }

    @Test
    void shouldMakeASnippetAndOfferNoInternalStep() throws Exception {
        open("pipeline-syntax/");

        assertThat(
                        browser.executeScript(
                                "return [...document.querySelectorAll('option:not([hidden])')].map(option => option.text).join()"))
                .asString()
                .contains("withFairlane")
                .doesNotContain("fairlaneRerun");

        find("select.dropdownList").sendKeys("withFairlane");
        type("[name='_.load']", "heavy" + Keys.TAB);
        awaitText(".validation-error-area", "This must be a whole number");
        type("[name='_.load']", "10");
        find("[name='_.placement']").sendKeys("wide");
        click("#generatePipelineScript");
        await(
                "the snippet",
                () -> find("#prototypeText")
                        .getDomProperty("value")
                        .contains("withFairlane(load: 10, placement: 'wide')"));
        photograph("snippet");
    }

    @Test
    void shouldAnswerAWrongDirectiveInWordsAndOfferNoInternalStep() throws Exception {
        open("directive-generator/");
        find("select.dropdownList").sendKeys("options");
        click(".hetero-list-add");
        awaitText(".jenkins-dropdown", "withFairlane");
        assertThat(text(".jenkins-dropdown")).doesNotContain("fairlaneRerun");
        browser.executeScript(
                "[...document.querySelectorAll('.jenkins-dropdown__item')].find(item => item.textContent.includes('withFairlane')).click()");
        type("[name='_.load']", "2.5" + Keys.TAB);
        awaitText(".validation-error-area", "This must be a whole number");
        click("[id^=prototypeButton]");
        await(
                "the refusal",
                () -> find("[id^=prototypeText]").getDomProperty("value").startsWith("ERROR: Fairlane: load must be"));
        photograph("directive");
    }

    @Test
    void shouldSaveThoughTheCheckFailsOrTheUserHasSignedInAgain() throws Exception {
        secure();
        farm.policy("rules: [{jobs: '**', cause: timer, load: 1}, {jobs: '**', cause: user, load: 2}]");
        signIn("admin");
        open("manage/configure");
        click("[name=rules]:nth-child(2) summary");
        type("[name=rules]:nth-child(2) [name='_.load']", "heavy");
        click("[name=rules]:nth-child(2) summary");
        assertRefused(SAVE, "rule number 2: Load must be");
        assertThat(text(".fl-entry[open] summary")).contains("user").doesNotContain("timer");
        type("[name=rules]:nth-child(2) [name='_.load']", "3");

        type("[name=system_message]", "behind a proxy");
        HttpServletFilter proxy = new HttpServletFilter() {
            @Override
            public boolean handle(HttpServletRequest request, HttpServletResponse response) {
                boolean fails = request.getRequestURI().endsWith("/checkSection");
                if (fails) {
                    response.setStatus(HttpServletResponse.SC_BAD_GATEWAY);
                }
                return fails;
            }
        };
        ExtensionList.lookup(HttpServletFilter.class).add(0, proxy);
        try {
            click(SAVE);
            await("the message", () -> "behind a proxy".equals(jenkins.getSystemMessage()));
        } finally {
            ExtensionList.lookup(HttpServletFilter.class).remove(proxy);
        }

        find("#systemmessage");
        open("manage/configure");
        type("[name=system_message]", "in a new session");
        String form = browser.getWindowHandle();
        String other = browser.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        open("logout");
        browser.switchTo().window(form);
        assertRefused(SAVE, "signed out");
        photograph("signed-out");
        browser.switchTo().window(other);
        signIn("admin");
        browser.switchTo().window(form);
        click(SAVE);
        await("the message", () -> "in a new session".equals(jenkins.getSystemMessage()));
    }

    @Test
    void shouldShowAReaderOfTheSettingsTheLinesAndMarksThatAnAdministratorSees() throws Exception {
        secure();
        farm.agents(1, 1, "linux");
        farm.policy("""
                pools: [{name: all, labels: linux, maxLoad: 8}]
                rules: [{jobs: '%s/**', cause: timer, priority: low}]
                bookings: [{labels: old-mac-1, hours: '* 1 * * *'}]
                """.formatted("long-name-".repeat(12)));
        signIn("admin");
        open("manage/configure");
        String lines = text(".fl-entry summary");
        assertThat(lines).contains("all · Labels: linux", "Cause: timer", "no agent matches old-mac-1");
        click("[name=bookings] summary");
        photograph("unmatched");
        type("[name=bookings] [name='_.labels']", "linux");
        assertThat(text("[name=bookings] summary")).startsWith("Labels: linux");

        open("logout");
        signIn("auditor");
        open("manage/configure");
        assertThat(text(".fl-entry summary")).isEqualTo(lines);
        assertThat(text(".fl-entries button")).isEmpty();
        resize(390);
        click("[name=rules] summary");
        click("[name=rules] summary");
        photograph("read-only-phone");
        assertFits(".fl-entry, .fl-unmatched");
        farm.periodicPass();
        open("fairlane/");
        photograph("unmatched-phone");
        assertFits("#fl-unmatched li");
    }

    private void secure() {
        Jenkins.SYSTEM_READ.setEnabled(true);
        jenkins.setCrumbIssuer(new DefaultCrumbIssuer(false));
        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin")
                .grant(Jenkins.READ, Jenkins.SYSTEM_READ)
                .everywhere()
                .to("auditor"));
    }

    private void signIn(String user) throws Exception {
        open("login");
        type("[name=j_username]", user);
        type("[name=j_password]", user + Keys.ENTER);
        find("#buildQueue, .empty-state-block");
    }

    private void assertRefused(String button, String message) throws Exception {
        String address = browser.getCurrentUrl();
        click(button);
        await(message, () -> text(".fl-refusal:focus").contains(message));
        assertThat(text(".fl-refusal:focus")).startsWith("Not saved");
        assertThat(browser.getCurrentUrl()).isEqualTo(address);
    }
}
