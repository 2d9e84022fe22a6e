package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.Extension;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Patience;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import jenkins.util.HttpServletFilter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.UnexpectedAlertBehaviour;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** A farm, and a headless Chromium that enforces Jenkins' Content Security Policy. No page may violate it, or throw in Fairlane's scripts. */
abstract class Chromium extends FarmTest {
    /** What Jenkins enforces from 2.539 on, if asked to. Older versions send none. */
    private static final String POLICY =
            "base-uri 'none'; default-src 'self'; form-action 'self'; frame-ancestors 'self'; img-src 'self' data:; script-src 'report-sample' 'self'; style-src 'report-sample' 'self' 'unsafe-inline'";

    ChromeDriver browser;

    @BeforeEach
    void startBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        options.setUnhandledPromptBehaviour(UnexpectedAlertBehaviour.ACCEPT);
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver").toFile())
                        .build(),
                options);
        resize(1280);
    }

    @AfterEach
    void shouldHaveKeptToThePolicy() {
        try {
            assertThat(browser.manage().logs().get("browser").getAll())
                    .extracting(LogEntry::getMessage)
                    .noneMatch(message -> message.contains("Content Security Policy")
                            || message.matches("(?s)\\S*(plugins/fairlane|/report)\\S* .*Uncaught.*"));
        } finally {
            browser.quit();
        }
    }

    static Path program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not on the PATH"));
    }

    void resize(int width) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** The driver may return while the page before is still there. */
    void open(String path) throws Exception {
        StatusUpdater.get().refresh();
        browser.executeScript("window.former = true");
        browser.get(farm.rule().getURL() + path);
        await(path, () ->
                (Boolean) browser.executeScript("return !window.former && document.readyState === 'complete'"));
    }

    /** Waits for it to be shown. */
    WebElement find(String selector) throws Exception {
        await(selector, () -> (Boolean) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].some(element => element.checkVisibility())",
                selector));
        return (WebElement) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].find(element => element.checkVisibility())",
                selector);
    }

    void click(String selector) throws Exception {
        WebElement element = find(selector);
        browser.executeScript("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element);
        element.click();
    }

    void type(String selector, String text) throws Exception {
        find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text);
    }

    String text(String selector) {
        return (String) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(element => element.innerText).join('|')",
                selector);
    }

    void awaitText(String selector, String wanted) throws Exception {
        await(wanted + " in " + selector, () -> text(selector).contains(wanted));
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        try {
            Patience.await(what, Duration.ofSeconds(30), condition);
        } catch (AssertionError missing) {
            photograph("failure");
            throw new AssertionError(missing.getMessage() + ". The page reads: " + text("body"), missing);
        }
    }

    double number(String expression) {
        return ((Number) browser.executeScript("return " + expression)).doubleValue();
    }

    void assertFits(String selector) {
        assertThat(number("Math.max(...[...document.querySelectorAll('" + selector
                        + "')].map(element => element.getBoundingClientRect().right))"))
                .as(selector)
                .isBetween(1.0, number("innerWidth"));
    }

    /** Pictures are for whoever changes a page. */
    void photograph(String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target/browser")).resolve(name + ".png"),
                browser.getScreenshotAs(OutputType.BYTES));
    }

    @Extension
    public static final class Enforcer implements HttpServletFilter {
        @Override
        public boolean handle(HttpServletRequest request, HttpServletResponse response) {
            response.setHeader("Content-Security-Policy", POLICY);
            return false;
        }
    }
}
