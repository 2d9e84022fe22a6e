package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.EnumSet;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestExtension;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

@WithJenkins
class FallbackTest {
    @Test
    void shouldStartBuildsAndTellTheAdministratorWhicheverHookThrows(JenkinsRule rule) throws Exception {
        TestFarm farm = new TestFarm(rule)
                .policy("teams: [{name: all, jobs: '**', maxExecutors: 1}]")
                .agents(1, 2, "");
        Problems problems = Problems.get();
        for (Hook broken : EnumSet.complementOf(EnumSet.of(Hook.PROVISIONER))) {
            problems.setOnEntry(hook -> {
                if (hook == broken) {
                    throw new IllegalStateException("<b>" + broken + " is broken");
                }
            });
            farm.block("block", "", "");
            farm.freestyle("freestyle", "", "");
            farm.finishAll();

            assertThat(farm.started()
                            .subList(2 * broken.ordinal(), farm.started().size()))
                    .as("starts while " + broken + " throws")
                    .containsExactly("block", "freestyle");
            assertThat(problems.getMessages()).anyMatch(message -> message.contains(broken + " is broken"));
        }
        problems.setOnEntry(hook -> {});

        farm.freestyle("first", "", "");
        farm.freestyle("second", "", "");
        assertThat(farm.running()).as("once the fault is gone").containsOnlyKeys("first");
        problems.setOnEntry(hook -> {
            if (hook == Hook.SORTER) {
                throw new IllegalStateException("broken again");
            }
        });
        farm.settle();
        assertThat(farm.running()).as("what was parked is released").containsOnlyKeys("first", "second");
        problems.setOnEntry(hook -> {});
        farm.finishAll();

        try (JenkinsRule.WebClient browser = rule.createWebClient().withJavaScriptEnabled(false)) {
            HtmlPage manage = browser.goTo("manage");
            assertThat(manage.asNormalizedText())
                    .contains("Fairlane failed while handing an item to its agent", "<b>BALANCER is broken");
            browser.assertFails(problems.getUrl() + "/clear", 404);
            manage.getForms().stream()
                    .filter(form -> form.getActionAttribute().endsWith(problems.getUrl() + "/clear"))
                    .forEach(form -> assertThat(form.getMethodAttribute()).isEqualToIgnoringCase("post"));
        }
        problems.doClear();
        assertThat(problems.isActivated()).isFalse();
    }

    /** So that there is a listener to fail, whichever others are installed. */
    @TestExtension
    public static final class AnyListener implements ScheduleListener {}
}
