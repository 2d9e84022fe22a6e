package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.darktheme.DarkThemeManagerFactory;
import io.jenkins.plugins.fairlane.hold.HoldRequest;
import io.jenkins.plugins.thememanager.ThemeManagerPageDecorator;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoldsRun extends Chromium {
    private static final String REASON = "<b>Xcode</b> " + "long-reason".repeat(9);

    @ParameterizedTest
    @CsvSource({"none, 1280", "dark, 390"})
    void shouldPlaceShowAndLiftAHold(String theme, int width) throws Exception {
        if ("dark".equals(theme)) {
            ThemeManagerPageDecorator.get().setTheme(new DarkThemeManagerFactory());
        }
        resize(width);
        farm.agent("mac-1", 1, "mac");
        farm.freestyleJob("web/app", "", "");
        new HoldRequest("team", "web", "A loop floods the queue", "", "90m").place(ZoneOffset.UTC);
        open("fairlane/");
        click("a.jenkins-button[href$='holds/']");
        find("#fl-place select").sendKeys("Drain");
        type("[name=name]", "mac-2");
        type("[name=until]", "tomorrow 6:00");
        type("[name=reason]", REASON);
        click("#fl-place button");
        awaitText("#fl-fault", "There is no agent or label named 'mac-2'");
        photograph("holds-refused-" + width);
        type("[name=name]", "mac-1");
        click("#fl-place button");
        awaitText("#fl-hold-2", "Drain of mac-1");
        assertThat(text("#fl-hold-2")).contains(REASON);
        photograph("holds-" + width);
        assertFits(".fl-hold, .fl-hold button, #fl-place input, #fl-place select");

        farm.block("ios", "mac", "");
        open("fairlane/");
        photograph("holds-page-" + width);
        assertFits("#fl-holds, .jenkins-app-bar a");
        open("computer/mac-1/");
        photograph("holds-agent-" + width);
        assertFits(".fl-hold");
        assertThat(farm.running()).isEmpty();
        click(".fl-hold a");
        click("#fl-hold-2 button");
        awaitText("#fl-hold-2", "lifted by");
        farm.settle();
        assertThat(farm.running()).containsOnlyKeys("ios");
    }
}
