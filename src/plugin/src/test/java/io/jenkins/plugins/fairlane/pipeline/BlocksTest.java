package io.jenkins.plugins.fairlane.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.concurrent.CompletableFuture;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.junit.jupiter.api.Test;

class BlocksTest extends FarmTest {
    @Test
    void shouldNeverShowAStepWithoutItsTicket() throws Exception {
        farm.agents(1, 1, "").block("job", "", "");
        Ticket ticket = Ticket.of(jenkins.getComputer("a1").getExecutors().get(0));
        FlowNode step = ticket.progress().node();

        CompletableFuture<Void> replacing = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 50; i++) {
                Blocks.replaceAction(step, new Ticket(ticket.state(), step));
            }
            Blocks.replaceAction(step, ticket);
            Blocks.replaceAction(step, ticket);
        });
        while (!replacing.isDone()) {
            assertThat(Ticket.of(step)).isNotNull();
        }

        replacing.get();
        assertThat(step.getActions(Ticket.class)).containsExactly(ticket);
    }
}
