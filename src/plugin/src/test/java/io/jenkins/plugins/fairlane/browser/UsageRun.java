package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.darktheme.DarkThemeManagerFactory;
import io.jenkins.plugins.fairlane.recording.BusyRecord;
import io.jenkins.plugins.thememanager.ThemeManagerPageDecorator;
import org.junit.jupiter.api.Test;

class UsageRun extends Chromium {
    @Test
    void shouldKeepEveryFigureOnAPhonesScreenChooseALabelAndExplainReversedDates() throws Exception {
        farm.policy("""
                teams: [{name: 'a-team-with-a-name-that-is-long-and-has-no-space-<b>-in-it-anywhere', jobs: 'acme/team1*/**'}]
                pools: [{name: mac, labels: mac, pricePerHour: 1.2}, {name: penguins, labels: linux linux-big, pricePerHour: 0.08}]""");
        new BusyRecord(1500).write(15);
        open("fairlane/usage/");
        find(".fl-week");
        assertThat(text("#fl-by-team")).contains("<b>", "so far");
        photograph("usage");
        click("#hours");
        photograph("usage-hours");
        find("select[name=label]").sendKeys("windows");
        click("#fl-show-label");
        await("one chart", () -> "windows".equals(text(".fl-week caption")));

        ThemeManagerPageDecorator.get().setTheme(new DarkThemeManagerFactory());
        resize(390);
        open("fairlane/usage/");
        find(".fl-week");
        assertFits("#fl-subpage :is(td, input, select, button)");
        photograph("usage-phone");
        open("fairlane/usage/?otherFrom=2026-01-01");
        awaitText("#fl-incomplete", "nothing is known");
        click("#fl-by-team");
        photograph("usage-phone-teams");
        click(".fl-week");
        photograph("usage-phone-hours");

        resize(1280);
        open("fairlane/usage/?otherFrom=2026-01-01");
        click("#fl-incomplete ul");
        photograph("usage-incomplete");
        browser.executeScript("document.querySelector('[name=to]').value = '2027-01-01'");
        click("button[formaction=csv]");
        awaitText("#fl-fault", "ends before it begins");
    }
}
