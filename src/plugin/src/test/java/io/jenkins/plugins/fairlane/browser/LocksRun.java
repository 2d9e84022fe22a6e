package io.jenkins.plugins.fairlane.browser;

import static io.jenkins.plugins.fairlane.lock.Lockables.locking;
import static io.jenkins.plugins.fairlane.lock.Lockables.onBoard;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.darktheme.DarkThemeManagerFactory;
import io.jenkins.plugins.fairlane.lock.Lockables;
import io.jenkins.plugins.thememanager.ThemeManagerPageDecorator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocksRun extends Chromium {
    private static final String LOCK = "'" + "staging_".repeat(12) + "'";

    @ParameterizedTest
    @ValueSource(strings = {"none", "dark"})
    void shouldListTheStepsThatWaitForALock(String theme) throws Exception {
        if ("dark".equals(theme)) {
            ThemeManagerPageDecorator.get().setTheme(new DarkThemeManagerFactory());
        }
        Lockables.addBoards(1);
        Lockables.reserve("arm-1");
        farm.policy(Lockables.BOARDS).agents(1, 2, "");
        onBoard(farm, "firmware/flash", "");
        locking(farm, "holder", "normal", LOCK);
        locking(farm, "web/nightly", "background", LOCK);
        farm.advance(700);
        locking(farm, "web/release", "urgent", LOCK);
        locking(farm, "ops/" + "long_name_".repeat(9), "normal", "resource: " + LOCK + ", priority: -1");

        for (int width : List.of(390, 1280)) {
            resize(width);
            open("fairlane/");
            browser.executeScript(
                    "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", find("#fl-locks"));
            photograph("locks-" + theme + "-" + width);
            assertFits("#fl-locks, #fl-locks *");
        }
        assertThat(text("#fl-locks .fl-pill")).isEqualTo("1 (urgent)|5 (background)|own order");

        farm.finish("holder");
        await("the release to leave the list", () -> !text("#fl-locks").contains("release"));
    }
}
