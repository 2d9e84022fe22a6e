package io.jenkins.plugins.fairlane.ticket;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link TaskState} under its stored names, since XStream cannot load records. */
final class StoredTicket {
    private final Origin origin;
    private final @Nullable Upstream upstream;
    private final long itemId;
    private final long sequence;
    private final String label;
    private final int executors;
    private final int preemptions;
    private final boolean promoted;
    private final @Nullable Long promotionOrder;
    private final @Nullable Boolean withinTeam;
    private final @Nullable Double since;
    private final @Nullable Double submitted;
    private final @Nullable StoredAssignment stint;

    StoredTicket(TaskState state) {
        origin = state.origin();
        upstream = state.upstream();
        itemId = state.itemId();
        sequence = state.sequence();
        label = state.label();
        executors = state.executors();
        preemptions = state.preemptions();
        Promotion promotion = state.promotion();
        promoted = promotion != null;
        promotionOrder = promotion == null || promotion.order() == 0 ? null : promotion.order();
        withinTeam = promotion != null && promotion.withinTeam() ? Boolean.TRUE : null;
        since = state.since();
        submitted = state.submitted();
        stint = Optional.ofNullable(state.assignment())
                .map(StoredAssignment::new)
                .orElse(null);
    }

    /** One that is damaged fails to load, and its item gets a new one. */
    TaskState toState() {
        Assignment assignment = stint == null ? null : stint.toAssignment();
        return new TaskState(
                Objects.requireNonNull(origin),
                upstream,
                itemId,
                sequence,
                Objects.requireNonNull(label),
                executors,
                preemptions,
                promoted ? new Promotion(Objects.requireNonNullElse(promotionOrder, 0L), withinTeam != null) : null,
                since,
                submitted,
                assignment);
    }

    private static final class StoredAssignment {
        private final String agent;
        private final double started;
        private final @Nullable Double ended;
        private final @Nullable String outcome;

        StoredAssignment(Assignment assignment) {
            agent = assignment.agent();
            started = assignment.started();
            ended = assignment.ended();
            outcome = Objects.toString(assignment.outcome(), null);
        }

        Assignment toAssignment() {
            return new Assignment(agent, started, ended, outcome == null ? null : Outcome.valueOf(outcome));
        }
    }
}
