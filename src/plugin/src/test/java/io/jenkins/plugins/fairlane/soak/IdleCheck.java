package io.jenkins.plugins.fairlane.soak;

import hudson.model.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import jenkins.model.Jenkins;

/** Asks, of a Jenkins at rest, why each waiting task has not taken each idle executor that its label matches. */
final class IdleCheck {
    private final Limits limits;
    private final List<Seat> seats;
    private final List<Work> waiting;
    private final Set<String> cleaningUp;
    private final List<Node> withIdleExecutor = Jenkins.get().getNodes().stream()
            .filter(agent -> Optional.ofNullable(agent.toComputer())
                    .filter(computer -> computer.isOnline() && computer.countIdle() > 0)
                    .isPresent())
            .toList();

    final Map<String, Integer> reasons = new TreeMap<>();
    final List<String> unexplained = new ArrayList<>();

    /** @param cleaningUp the agents on which a stopped block is cleaning up */
    IdleCheck(Limits limits, List<Seat> seats, List<Work> waiting, Set<String> cleaningUp) {
        this.limits = limits;
        this.seats = seats;
        this.waiting = waiting;
        this.cleaningUp = cleaningUp;
        for (Work work : waiting) {
            if (Pods.serves(work)
                    && !Pods.FLAKY.equals(work.recipe().label())
                    && Pods.isEmpty()
                    && cleaningUp.isEmpty()
                    && cap(work) == null) {
                unexplained.add("the cloud is empty while " + work + " waits");
            }
            withIdleExecutor.stream().filter(work::matches).forEach(agent -> {
                String reason = reason(work, agent);
                if (reason == null) {
                    unexplained.add(agent.getNodeName() + " idles while " + work + " waits");
                } else {
                    reasons.merge(reason, 1, Integer::sum);
                }
            });
        }
    }

    private String reason(Work work, Node agent) {
        if (work.isRefusedByNeighbour(agent)) {
            return "another plugin";
        }
        if (work.recipe().neighbour().limits()
                && !cleaningUp.isEmpty()
                && waiting.stream()
                        .anyMatch(other ->
                                other != work && other.recipe().neighbour().limits())) {
            return "a rival's victim cleans up";
        }
        String obstacle = Optional.ofNullable(cap(work)).orElseGet(() -> obstacle(work, agent));
        if (obstacle != null || work.nested(seats)) {
            return obstacle;
        }
        // Room that is kept for a task until its victims have left counts against that task's caps.
        for (String victimsAgent : cleaningUp) {
            List<Seat> withKept = new ArrayList<>(seats);
            withKept.addAll(Collections.nCopies(cleaningUp.size(), new Seat(work, victimsAgent)));
            if (limits.capOn(work, withKept) != null) {
                return "clean-up";
            }
        }
        boolean occupied = seats.stream().anyMatch(seat -> seat.agent().equals(agent.getNodeName()));
        return occupied && waiting.stream().anyMatch(other -> mayHoldBack(other, work, agent)) ? "backfill" : null;
    }

    /** An agent may drain for a task that is ahead, could use it, and fits nowhere now. */
    private boolean mayHoldBack(Work blocked, Work work, Node agent) {
        boolean ahead = limits.aging()
                || blocked.nested(seats)
                || blocked.recipe().priority() <= work.recipe().priority();
        return ahead
                && blocked.matches(agent)
                && cap(blocked) == null
                && withIdleExecutor.stream().filter(blocked::matches).allMatch(any -> obstacle(blocked, any) != null);
    }

    private String cap(Work work) {
        return work.nested(seats) ? null : limits.capOn(work, seats);
    }

    private String obstacle(Work work, Node agent) {
        // A victim on any pod holds part of the total load, and more may be kept for its taker.
        boolean draining = Pods.serves(work)
                ? cleaningUp.stream().anyMatch(name -> name.startsWith("rented-"))
                : cleaningUp.contains(agent.getNodeName());
        return draining ? "clean-up" : limits.limitOn(agent, work, seats);
    }
}
