package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import com.fasterxml.jackson.databind.JsonNode;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.queue.QueueTaskFuture;
import io.jenkins.plugins.fairlane.engine.status.NoEstimateReason;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.List;
import org.htmlunit.HttpMethod;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Who may move a task forward, and what that does to the others. */
@ExtendWith(QuickPipelines.class)
class RunNextTest extends SecuredFarm {
    @Test
    void shouldRunNextOnlyOnPostWithThePermissionAndRecordIt() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("busy", "", "");
        farm.block("urgent", "", "priority: 'urgent'");
        QueueTaskFuture<FreeStyleBuild> late = farm.freestyle("late", "", "priority: background");
        grants.grant(Item.READ).onPaths("late").to("reader", "operator");
        Visitor operator = new Visitor(rule, "operator");
        JsonNode queue = admin.api().get("queue");
        assertThat(queue.findValuesAsText("noEstimateBecause"))
                .containsOnly(NoEstimateReason.UNKNOWN_DURATION.wording());
        long id = queue.get(1).get("id").asLong();

        assertThat(reader.runNext(id)).isEqualTo(403);
        assertThat(operator.send(HttpMethod.GET, "runNext?id=" + id).getStatusCode())
                .isEqualTo(405);
        assertThat(operator.runNext(queue.get(0).get("id"))).isEqualTo(404);
        assertThat(operator.runNext("nonsense")).isEqualTo(404);
        farm.settle();
        assertThat(admin.api().get("queue").findValuesAsText("job")).containsExactly("urgent", "late");
        assertThat(operator.reads(".fl-run-next")).hasSize(1);

        assertThat(operator.runNext(id)).isEqualTo(204);
        farm.advance(45);
        assertThat(admin.api().get("queue").findValuesAsText("job")).containsExactly("late", "urgent");
        farm.finish("busy");
        farm.advance(20);
        farm.finishAll();

        assertThat(farm.started()).containsExactly("busy", "late", "urgent");
        assertThat(said(late.get())).anyMatch(line -> line.contains("Run next: operator"));
        assertThat(reader.readsAt(late.get().getUrl(), "#main-panel").get(0))
                .contains("Waited 45 sec for executors, and ran on them for 20 sec.");
        assertThat(operator.runNext(id)).isEqualTo(404);
    }

    @Test
    void shouldPromoteWithinATeamOnAFolderUndoItAndKeepTheOrderOfClicks() throws Exception {
        farm.agents(1, 1, "");
        for (String job : List.of("busy", "web/a", "web/b", "data/a", "data/b")) {
            farm.freestyle(job, "", "");
        }
        farm.freestyle("ops/urgent", "", "priority: 1");
        letReaderLead("web");

        assertThat(reader.runNext(id("data/b"))).isEqualTo(403);
        assertThat(reader.runNext(id("web/b"))).isEqualTo(204);
        assertThat(order()).startsWith("ops/urgent").containsSubsequence("web/b", "web/a");
        for (String job : List.of("data/b", "web/a", "data/a")) {
            assertThat(admin.runNext(id(job))).isEqualTo(204);
        }
        assertThat(order()).containsExactly("data/b", "web/a", "data/a", "ops/urgent", "web/b");
        assertThat(reader.runNext(id("web/a") + "&undo=true"))
                .as("an administrator's promotion")
                .isEqualTo(403);
        assertThat(admin.runNext(id("web/a") + "&undo=true")).isEqualTo(204);
        assertThat(order()).containsExactly("data/b", "data/a", "ops/urgent", "web/b", "web/a");

        Ticket stored = (Ticket) Run.XSTREAM2.fromXML(Run.XSTREAM2.toXML(
                Ticket.of(farm.job(FreeStyleProject.class, "web/b").getQueueItem())));
        assertThat(stored.state().promotion()).matches(promotion -> promotion.withinTeam() && promotion.order() > 0);
        farm.finishAll();
        assertThat(farm.started()).containsExactly("busy", "data/b", "data/a", "ops/urgent", "web/b", "web/a");
    }

    @Test
    void shouldKeepOtherTeamsPlacesHoweverManyTasksALeadPromotes() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("busy", "", "");
        WorkflowRun high = farm.block("web/high", "", "priority: 2");
        farm.freestyle("data/normal", "", "");
        List<String> background = List.of("web/a", "web/b", "web/c", "web/d");
        for (String job : background) {
            farm.freestyle(job, "", "priority: 5");
        }
        letReaderLead("web");

        for (String job : background) {
            assertThat(reader.runNext(id(job))).isEqualTo(204);
        }
        assertThat(order()).containsExactly("web/a", "data/normal", "web/b", "web/c", "web/d", "web/high");
        assertThat(reader.reads(".fl-run-next")).containsExactly("Undo", "Undo", "Undo", "Undo", "Run next");
        assertThat(said(high)).last().asString().contains("priority 5 (background)", "lowered from 2 by Run next");
        Ticket ticket = Ticket.of(farm.job(FreeStyleProject.class, "web/a").getQueueItem());
        assertThat(((Ticket) Run.XSTREAM2.fromXML(Run.XSTREAM2.toXML(ticket)))
                        .state()
                        .promotion())
                .isEqualTo(ticket.state().promotion());

        for (String job : background) {
            assertThat(reader.runNext(id(job) + "&undo=true")).isEqualTo(204);
        }
        assertThat(order()).startsWith("web/high", "data/normal");
        reader.runNext(id("web/a"));
        reader.runNext(id("web/b"));
        jenkins.getQueue().cancel(farm.job(FreeStyleProject.class, "web/a"));
        assertThat(order()).containsExactly("web/b", "data/normal", "web/high", "web/c", "web/d");
        jenkins.getQueue().cancel(farm.job(FreeStyleProject.class, "web/b"));
        assertThat(order()).as("once they are cancelled").startsWith("web/high", "data/normal");
        reader.runNext(id("web/c"));
        reader.runNext(id("web/d"));
        farm.settle();
        farm.finish("busy");
        farm.finish("web/c");
        assertThat(farm.running()).containsOnlyKeys("data/normal");
    }

    @Test
    void shouldStartAPromotedTaskThatWasHeldBackForATeammates() throws Exception {
        farm.policy("backfill: none").agent("a", 4, "", 10);
        farm.freestyle("busy", "", "load: 5");
        farm.freestyle("web/heavy", "", "load: 10");
        farm.freestyle("web/light", "", "load: 1");
        assertThat(farm.reason("web/light")).contains("is held back");
        letReaderLead("web");

        assertThat(reader.runNext(id("web/light"))).isEqualTo(204);
        farm.settle();

        assertThat(farm.running()).containsOnlyKeys("busy", "web/light");
    }

    private void letReaderLead(String folder) throws Exception {
        grants.grant(Item.READ)
                .everywhere()
                .to("reader")
                .grant(RunNext.PERMISSION)
                .onFolders(farm.job(Folder.class, folder))
                .to("reader");
    }

    private long id(String job) {
        return jenkins.getItemByFullName(job, FreeStyleProject.class)
                .getQueueItem()
                .getId();
    }

    private List<String> order() throws Exception {
        farm.settle();
        return admin.api().get("queue").findValuesAsText("job");
    }
}
