package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Item;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

class UnstoppablePageTest extends SecuredFarm {
    @Test
    void shouldSayWhyATaskThatOptedInCannotBeStoppedToThoseWhoMayReadItsJob() throws Exception {
        String options = "priority: 'low', preemptible: true";
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}").agents(1, 1, "");
        farm.block("repeated", "", options);
        farm.freestyle("urgent", "", "priority: urgent");
        farm.finish("urgent");
        farm.agent("a2", 5, "");
        farm.block("stoppable", "", options);
        farm.block("unmarked", "", "");
        String script = "withFairlane(" + options + ") { %s }";
        WorkflowRun passed = farm.pipeline("passed", script.formatted("node { milestone(1); gate 'passed' }"));
        farm.pipeline("bare", script.formatted("steps.node { gate 'bare' }"));
        grants.grant(Item.READ).onItems(passed.getParent()).to("reader");

        assertThat(admin.reads("#fl-unstoppable li"))
                .satisfiesExactlyInAnyOrder(
                        row -> assertThat(row).contains("repeated #1 on a1", "maxPreemptions"),
                        row -> assertThat(row).contains("passed #1 on a2", "passed a milestone"),
                        row -> assertThat(row).contains("bare #1 on a2", "steps.node"));
        assertThat(reader.reads("#fl-unstoppable li"))
                .singleElement()
                .asString()
                .contains("passed #1");
        assertThat(reader.api().get("unstoppable")).singleElement().satisfies(row -> {
            assertThat(row.at("/task/job").asText()).isEqualTo("passed");
            assertThat(row.get("agent").asText()).isEqualTo("a2");
            assertThat(row.get("reason").asText()).contains("milestone");
        });

        farm.policy("preemption: never");
        assertThat(admin.reads("#fl-unstoppable")).isEmpty();
    }
}
