package io.jenkins.plugins.fairlane.ticket;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.BranchKind;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jenkins.model.CauseOfInterruption;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** Tickets lie in queue.xml, in builds and in flow nodes, which all must still open. */
@WithJenkins
class StoredTicketTest {
    @Test
    void shouldOpenATicketAsItWasReleased(JenkinsRule rule) throws Exception {
        String stored = Stored.text("ticket.xml");
        Fleet fleet = new Fleet(
                new Timetable(PolicyReader.defaults(), Timetable.ANY_MONDAY, 0),
                List.of(),
                List.of(),
                Map.of("linux", new LabelMatch(List.of(), List.of())));

        Ticket ticket = (Ticket) Run.XSTREAM2.fromXML(stored);

        Task task = ticket.task(fleet);
        assertThat(task)
                .extracting(
                        Task::id,
                        Task::job,
                        Task::block,
                        Task::parent,
                        Task::submitted,
                        Task::sequence,
                        Task::preemptions,
                        Task::promoted)
                .containsExactly("web/app#7/12", "web/app", "Test/unit", "ops/release#3/4", 1.8e9, 41L, 1, true);
        assertThat(task.spec())
                .extracting(TaskSpec::priority, TaskSpec::load, TaskSpec::preemptible)
                .containsExactly(1, 5, true);
        assertThat(ticket.state().request().build().causes()).containsExactly(CauseKind.UPSTREAM);
        assertThat(ticket.state().origin().branches()).containsExactly("8:10");
        assertThat(ticket.state().assignment())
                .extracting("agent", "ended", "outcome")
                .containsExactly("linux-1", 1.80000011e9, Outcome.DONE);
        assertThat(((Ticket) Run.XSTREAM2.fromXML(Run.XSTREAM2.toXML(ticket))).task(fleet))
                .isEqualTo(task);
        assertThat(Run.XSTREAM2.toXML(ticket)).as("as it is stored again").isEqualToIgnoringWhitespace(stored);

        StateWriter.write(() -> ticket.update(state -> state.waitFrom(5)));
        assertThat(ticket.task(fleet))
                .as("after a change that the engine does not see")
                .isEqualTo(task);
        assertThat(((Ticket) Run.XSTREAM2.fromXML(Run.XSTREAM2.toXML(ticket)))
                        .state()
                        .waitingSince())
                .isEqualTo(5);
        assertSupersededOpens(fleet);
        String passed = Stored.text("../v4/passed-ticket.xml");
        assertThat(((Ticket) Run.XSTREAM2.fromXML(passed)).task(fleet).promotion())
                .isEqualTo(Promotion.ofNice(2));
        assertThat(Run.XSTREAM2.toXML(Run.XSTREAM2.fromXML(passed))).isEqualToIgnoringWhitespace(passed);
    }

    private static void assertSupersededOpens(Fleet fleet) throws IOException {
        String stored = Stored.text("../v3/superseded-ticket.xml");

        Ticket ticket = (Ticket) Run.XSTREAM2.fromXML(stored);

        assertThat(ticket.task(fleet).isSuperseded()).isTrue();
        assertThat(ticket.state().request().block()).isEqualTo("Link/Test");
        assertThat(ticket.state().request().build())
                .isEqualTo(new BuildFacts(
                        Set.of(CauseKind.INDEXING),
                        BranchKind.PULL_REQUEST,
                        Map.of(),
                        Map.of("TARGET", "5f0c1d2e3a4b5c6d"),
                        "2"));
        assertThat(Run.XSTREAM2.toXML(ticket)).isEqualToIgnoringWhitespace(stored);
        assertThat(((CauseOfInterruption) Run.XSTREAM2.fromXML(Stored.text("../v3/superseded-by.xml")))
                        .getShortDescription())
                .contains("#4");
    }
}
