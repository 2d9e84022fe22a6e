package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Item;
import hudson.model.Queue;
import hudson.plugins.buildblocker.BuildBlockerProperty;
import hudson.util.StreamTaskListener;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

/** Build Blocker names the job that is in the way, whoever reads it. */
class OtherPluginsWordsTest extends SecuredFarm {
    private static final String HIDDEN = "secret-merger";

    @Test
    void shouldQuoteAnotherPluginOnlyWhereJenkinsDoesAndNeverInALog() throws Exception {
        farm.agent("a1", 2, "linux");
        farm.freestyle(HIDDEN, "linux", "");
        WorkflowJob job = farm.pipelineJob("mine", "node('linux') { gate 'mine' }");
        job.addProperty(new BuildBlockerProperty(true, "NODE", "DISABLED", HIDDEN));
        grants.grant(Item.READ).onItems(job).to("reader");
        WorkflowRun run = job.scheduleBuild2(0).waitForStart();
        farm.settle();

        for (int pass = 0; pass < 3; pass++) {
            farm.advance(30);
            farm.periodicPass();
            assertThat(said(run))
                    .singleElement()
                    .asString()
                    .contains("another plugin refuses it")
                    .doesNotContain(HIDDEN);
        }
        ByteArrayOutputStream stillWaiting = new ByteArrayOutputStream();
        Queue.Item item = jenkins.getQueue().getItems()[0];
        item.getCauseOfBlockage().print(new StreamTaskListener(stillWaiting, StandardCharsets.UTF_8));
        assertThat(stillWaiting.toString(StandardCharsets.UTF_8))
                .contains("another plugin refuses it")
                .doesNotContain(HIDDEN);
        assertThat(new Visitor(rule, "operator").api().toString()).doesNotContain(HIDDEN);
        assertQuotedAsInStock(true);

        jenkins.doQuietDown();
        assertQuotedAsInStock(false);
        jenkins.doCancelQuietDown();

        // Jenkins asks nobody about an agent that is full, where Fairlane asks before it preempts.
        farm.freestyle("soft", "linux", "priority: background, preemptible: true");
        assertThat(farm.running()).containsOnlyKeys(HIDDEN, "soft");
        assertQuotedAsInStock(false);
        farm.finishAll();
    }

    private void assertQuotedAsInStock(boolean quoted) throws Exception {
        String preempting = "{mode: %s, preemption: priority, preemptAfterSeconds: 0}";
        farm.policy(preempting.formatted("'off'")).periodicPass();
        assertThat(tooltip().contains(HIDDEN)).as("in stock").isEqualTo(quoted);

        farm.policy(preempting.formatted("enforce")).periodicPass();
        String queue = reader.api().toString();
        assertThat(queue).contains("mine");
        assertThat(List.of(tooltip(), queue, reader.reads("body").toString()))
                .allMatch(text -> text.contains(HIDDEN) == quoted);
        assertThat(reader.readsAt("job/mine/1/", "#main-panel").toString().contains(HIDDEN))
                .as("on the build's page")
                .isEqualTo(quoted);
    }

    private String tooltip() throws Exception {
        return reader.get("../queue/api/json");
    }
}
