package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.logging.Level;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlForm;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.LogRecorder;

@ExtendWith(QuickPipelines.class)
class FallbackTest extends SharedJenkinsTest {
    @Test
    void shouldStartBuildsAndTellTheAdministratorWhicheverHookThrows() throws Exception {
        TestFarm farm = new TestFarm(rule)
                .policy("teams: [{name: all, jobs: '**', maxExecutors: 1}]")
                .agents(1, 2, "");
        Problems problems = Problems.get();

        // The others are not on a build's way, or are shown to fail where they are tested.
        for (Hook broken : EnumSet.range(Hook.SORTER, Hook.PREEMPTION)) {
            int before = farm.started().size();
            breakHook(broken, "<b>" + broken + " is broken");
            farm.block("block", "", "");
            farm.periodicPass();
            farm.freestyle("freestyle", "", "");
            farm.periodicPass();
            farm.finishAll();

            assertThat(farm.started().subList(before, farm.started().size()))
                    .as("starts while " + broken + " throws")
                    .containsExactly("block", "freestyle");
            assertThat(problems.getMessages()).anyMatch(message -> message.contains(broken + " is broken"));
        }

        mendHooks();
        farm.freestyle("first", "", "");
        farm.freestyle("second", "", "");
        assertThat(farm.running()).as("once the fault is gone").containsOnlyKeys("first");

        breakHook(Hook.SORTER, "broken again");
        farm.periodicPass();
        assertThat(farm.running()).as("what was parked is released").containsOnlyKeys("first", "second");
        mendHooks();
        farm.finishAll();

        try (JenkinsRule.WebClient browser = rule.createWebClient().withJavaScriptEnabled(false)) {
            HtmlPage manage = browser.goTo("manage");
            assertThat(manage.asNormalizedText())
                    .contains("Fairlane failed while handing an item to its agent", "<b>BALANCER is broken");
            String clear = "administrativeMonitor/io.jenkins.plugins.fairlane.monitor.Problems/clear";
            browser.assertFails(clear, 404);
            assertThat(problems.isActivated()).as("after a GET").isTrue();
            HtmlForm form = manage.getFirstByXPath("//form[contains(@action, '" + clear + "')]");
            browser.getPage(browser.addCrumb(new WebRequest(
                    manage.getFullyQualifiedUrl(form.getActionAttribute()),
                    HttpMethod.valueOf(form.getMethodAttribute().toUpperCase(Locale.ROOT)))));
        }
        assertThat(problems.isActivated()).isFalse();
    }

    @Test
    void shouldHoldWhatAsksForAResourceOrHasMaxBuildsWhilePassesFail() throws Exception {
        TestFarm farm = new TestFarm(rule)
                .policy("{resources: [{name: rig, total: 1}], rules: [{jobs: deploy, maxBuilds: 1}]}")
                .agents(1, 6, "");
        farm.freestyle("holder", "", "resources: {rig: 1}");
        farm.freestyle("freestyle", "", "resources: {rig: 1}");
        farm.block("block", "", "resources: [rig: 1]");
        farm.pipeline("deploy", "node { gate 'deploy-' + currentBuild.number }");
        farm.pipeline("deploy", "node { gate 'deploy-' + currentBuild.number }");

        for (Hook broken : EnumSet.range(Hook.SORTER, Hook.SUBMISSION)) {
            breakHook(broken, "broken");
            farm.freestyle("plain", "", "");
            farm.periodicPass();
            assertThat(farm.running())
                    .as("while " + broken + " throws")
                    .containsOnlyKeys("holder", "deploy-1", "plain");
            farm.finish("plain");
        }

        mendHooks();
        Queue.withLock(() -> jenkins.getQueue().setSorter(null));
        farm.periodicPass();
        assertThat(farm.running()).as("without its sorter").containsOnlyKeys("holder", "deploy-1");

        breakHook(Hook.SORTER, "broken");
        farm.periodicPass();
        assertThat(farm.why("freestyle")).contains("asks for a resource", "has failed", "mode: off");
        assertThat(farm.why("deploy")).contains("has maxBuilds", "mode: off");

        farm.policy("mode: 'off'");
        // Stock Jenkins makes one start on an agent in each pass.
        farm.periodicPass();
        farm.periodicPass();
        assertThat(farm.running()).containsOnlyKeys("holder", "freestyle", "block", "deploy-1", "deploy-2");
        farm.finishAll();
    }

    @Test
    void shouldLogEachReasonOnceAndNotLetOneFaultHideAnother() throws Exception {
        TestFarm farm = new TestFarm(rule);
        farm.settle();
        try (LogRecorder log =
                new LogRecorder().record(Problems.class, Level.WARNING).capture(100)) {
            for (String reason : List.of("first", "second", "first", "second")) {
                breakHook(Hook.SORTER, reason);
                farm.periodicPass();
            }
            assertThat(log.getRecords())
                    .extracting(entry -> entry.getThrown().getMessage())
                    .containsExactlyInAnyOrder("first", "second");
            assertThat(Problems.get().getMessages()).hasSize(2);

            for (int item = 0; item < 20; item++) {
                breakHook(Hook.SORTER, "item " + item);
                farm.periodicPass();
            }
            mendHooks();
            Hook.SORTER.run(() -> {
                throw new IllegalStateException("from elsewhere");
            });
            assertThat(log.getMessages()).hasSizeLessThan(10).anyMatch(line -> line.contains("from elsewhere"));
        }
    }

    @Test
    void shouldLetNoThreadButTheWriterChangeATicket() throws Exception {
        TestFarm farm = new TestFarm(rule);
        farm.freestyle("job", "", "");
        Ticket ticket = Ticket.of(jenkins.getQueue().getItems()[0]);

        assertThatThrownBy(() -> ticket.update(state -> state.promote(new Promotion(1, false))))
                .hasMessageContaining("may not change");
        assertThat(ticket.state().promotion()).isNull();

        StateWriter.postAndPass(() -> ticket.update(state -> state.promote(new Promotion(1, false))));
        farm.settle();
        assertThat(farm.report().snapshot().waiting()).singleElement().matches(Task::promoted);
    }

    private static void mendHooks() {
        Problems.setOnEntry(hook -> {});
    }

    private static void breakHook(Hook broken, String reason) {
        Problems.setOnEntry(hook -> {
            if (hook == broken) {
                throw new IllegalStateException(reason);
            }
        });
    }
}
