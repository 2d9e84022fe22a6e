package io.jenkins.plugins.fairlane.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.model.FreeStyleProject;
import hudson.model.JobPropertyDescriptor;
import hudson.model.Queue;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.ticket.Origin;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.List;
import java.util.Set;
import org.htmlunit.html.HtmlButton;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;

class UnreadablePluginTest extends FarmTest {
    @Test
    void shouldNeverTakeAGetterThatFailsForNoLimit() throws Exception {
        FreeStyleProject job = farm.freestyleJob("deploy", "", "");
        job.addProperty(OtherPlugins.throttleJob(1));
        ForeignProperty throttle =
                ForeignProperty.of(job, ThrottleJobProperty.class.getName()).orElseThrow();
        assertThat(throttle.number("getMaxConcurrentTotal")).isEqualTo(1);
        assertThatThrownBy(() -> throttle.number("getTotal")).hasMessageContaining("getTotal() is missing");
        assertThatThrownBy(() -> throttle.number("getThrottleOption")).hasMessageContaining("gives no Integer");

        job.scheduleBuild2(0);
        farm.settle();
        Queue.Item item = jenkins.getQueue().getItem(job);
        Origin origin = Ticket.of(item).state().origin();
        ForeignLimits none = new ForeignLimits(Set.of(), List.of());
        assertThat(ForeignLimits.of(job, origin).isRivalledBy(none, "other")).isFalse();
        jenkins.getQueue().clear();

        HtmlPage preview =
                farm.rule().createWebClient().withJavaScriptEnabled(false).goTo("fairlane/import/");
        job.removeProperty(ThrottleJobProperty.class);
        job.addProperty(new Failing());
        HtmlPage refusal =
                preview.<HtmlButton>querySelector("button[value=import]").click();

        assertThat(refusal.getElementById("fl-fault").getTextContent())
                .contains("Nothing can be imported", "getThrottleOption() fails with", "out of order");
        assertThat(FairlaneSettings.get().toMap()).isEmpty();
        assertThat(ForeignLimits.of(job, origin).isRivalledBy(none, "other")).isTrue();
        assertThat(Problems.get().getMessages()).singleElement().asString().contains("getThrottleOption() fails");
        Problems.get().doClear();
    }

    public static final class Failing extends ThrottleJobProperty {
        Failing() {
            super(0, 1, List.of(), true, "project", false, "", null);
        }

        @Override
        public String getThrottleOption() {
            throw new IllegalStateException("out of order");
        }

        @Override
        public JobPropertyDescriptor getDescriptor() {
            return fetchDescriptor();
        }
    }
}
