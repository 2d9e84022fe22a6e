package io.jenkins.plugins.fairlane.soak;

import hudson.model.Node;
import hudson.model.Queue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import jenkins.model.Jenkins;

/** Asks, of a Jenkins at rest, why each waiting task has not taken each idle executor that its label matches. */
final class IdleCheck {
    private static final int HOUR = 3600;

    private final Limits limits;
    private final List<Seat> seats;
    private final List<Work> waiting;
    private final Set<String> cleaningUp;
    private final ToDoubleFunction<Work> waited;
    private final List<Node> withIdleExecutor = Jenkins.get().getNodes().stream()
            .filter(agent -> Optional.ofNullable(agent.toComputer())
                    .filter(computer -> computer.isOnline() && computer.countIdle() > 0)
                    .isPresent())
            .toList();

    final Map<String, Integer> reasons = new TreeMap<>();
    final List<String> unexplained = new ArrayList<>();

    /** @param cleaningUp the agents on which a stopped block is cleaning up
     * @param waited at most how many seconds a task has waited */
    IdleCheck(
            Limits limits,
            List<Seat> seats,
            List<Work> waiting,
            Set<String> cleaningUp,
            ToDoubleFunction<Work> waited) {
        this.waited = waited;
        this.limits = limits;
        this.seats = seats;
        this.waiting = waiting;
        this.cleaningUp = cleaningUp;
        for (Work work : waiting) {
            if (work.isHeldForShutdown()) {
                continue;
            }
            checkParking(work);
            if (work.recipe().wishes().givesUp()
                    && waited.applyAsDouble(work) >= Wishes.MAX_WAIT_SECONDS
                    && cleaningUp.isEmpty()) {
                unexplained.add(work + " still waits after its maxWaitSeconds");
            }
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

    /** No pass is slow in so short a queue, so only a cap may hide a task from Jenkins, and only from a cloud. */
    private void checkParking(Work work) {
        boolean mayBeCapped = Pods.serves(work)
                || Pods.needsMachine(work)
                        && limits.caps().containsKey(work.recipe().team());
        if (work.isParked() && !mayBeCapped) {
            unexplained.add(work + " is parked without need");
        }
        if (Pods.needsMachine(work) && work.item() instanceof Queue.BuildableItem && cap(work) != null) {
            unexplained.add(work + " counts as demand beyond its cap");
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
        if (obstacle == null
                && !cleaningUp.isEmpty()
                && waiting.stream().anyMatch(other -> other.recipe().wishes() != Wishes.NONE)) {
            // Room may be kept on any agent for a task whose victim has its licence.
            return "clean-up";
        }
        if (obstacle != null) {
            return obstacle;
        }
        if (work.nested(seats)) {
            return yieldsToBetterPriority(work, agent) ? "backfill for a better priority" : null;
        }
        // Room that is kept for a task until its victims have left counts against that task's caps.
        for (String victimsAgent : cleaningUp) {
            List<Seat> withKept = new ArrayList<>(seats);
            withKept.addAll(Collections.nCopies(cleaningUp.size(), new Seat(work, victimsAgent)));
            if (limits.capOn(work, withKept) != null) {
                return "clean-up";
            }
        }
        return whyHeldBack(work, agent);
    }

    private boolean yieldsToBetterPriority(Work work, Node agent) {
        return waiting.stream()
                .anyMatch(other -> !other.nested(seats)
                        && (limits.aging()
                                || other.recipe().priority() < work.recipe().priority())
                        && (mayHoldBack(other, work, agent) || shareLicences(other, work)));
    }

    private String whyHeldBack(Work work, Node agent) {
        boolean occupied = seats.stream().anyMatch(seat -> seat.agent().equals(agent.getNodeName()));
        for (Work other : waiting) {
            if (other != work && isAhead(other, work) && shareLicences(other, work)) {
                return "backfill for a licence";
            }
            boolean mayNeedEmptyAgent = other.recipe().wishes().licences() > 0 || limits.keepsIdleFrom(agent, other);
            if ((occupied || mayNeedEmptyAgent) && mayHoldBack(other, work, agent)) {
                return "backfill";
            }
        }
        return null;
    }

    private static boolean shareLicences(Work one, Work other) {
        return one.recipe().wishes().licences() > 0 && other.recipe().wishes().licences() > 0;
    }

    /** An agent may drain for a task that is ahead, could use it, and fits nowhere now. */
    private boolean mayHoldBack(Work blocked, Work work, Node agent) {
        return isAhead(blocked, work)
                && blocked.matches(agent)
                && cap(blocked) == null
                && withIdleExecutor.stream().filter(blocked::matches).allMatch(any -> obstacle(blocked, any) != null);
    }

    private boolean isAhead(Work blocked, Work work) {
        return !blocked.isHeldForShutdown() && (limits.aging() || bestPriority(blocked) <= worstPriority(work));
    }

    /**
     * An awaited task takes on the best priority of those that could use its outer block's agent, and goes before
     * everything while waiting blocks hold all of that agent, or the outer block holds a resource.
     */
    private int bestPriority(Work work) {
        int best = work.recipe().priority();
        for (Seat outer : seats) {
            if (waitsForOthers(outer)
                    && work.build().split("/")[0].equals(outer.work().build())) {
                Node agent = Jenkins.get().getNode(outer.agent());
                if (agent == null
                        || outer.work().recipe().wishes().licences() > 0
                        || seats.stream()
                                        .filter(seat -> seat.agent().equals(outer.agent()) && waitsForOthers(seat))
                                        .count()
                                >= agent.getNumExecutors()) {
                    return 0;
                }
                best = waiting.stream()
                        .filter(other -> other.matches(agent))
                        .mapToInt(other -> other.recipe().priority())
                        .reduce(Math.min(best, outer.work().recipe().priority()), Math::min);
            }
        }
        return best;
    }

    private static boolean waitsForOthers(Seat seat) {
        Recipe.Kind kind = seat.work().recipe().kind();
        return kind == Recipe.Kind.NESTED || kind == Recipe.Kind.PARENT;
    }

    /** A priority that a job gives itself counts as the default once another team has waited an hour. */
    private int worstPriority(Work work) {
        boolean yields = waiting.stream()
                .anyMatch(other -> !other.recipe().team().equals(work.recipe().team())
                        && other.recipe().priority() <= Recipe.DEFAULT_PRIORITY
                        && waited.applyAsDouble(other) >= HOUR);
        return Math.max(work.recipe().priority(), yields ? Recipe.DEFAULT_PRIORITY : 1);
    }

    private String cap(Work work) {
        return work.nested(seats) ? null : limits.capOn(work, seats);
    }

    private String obstacle(Work work, Node agent) {
        // A victim on any pod holds part of the total load, and more may be kept for its taker.
        boolean draining = Pods.serves(work)
                ? cleaningUp.stream().anyMatch(name -> name.startsWith("rented-"))
                : cleaningUp.contains(agent.getNodeName());
        String limit = draining ? "clean-up" : limits.limitOn(agent, work, seats);
        return limit == null ? whyClosed(work, agent) : limit;
    }

    private String whyClosed(Work work, Node agent) {
        if (LargeBuilds.mayLackMemory(work, agent, seats)) {
            return "booked memory";
        }
        if (limits.books(agent)) {
            // The observer does not know how long a task is expected to take.
            return "a booking to come";
        }
        if (work.recipe().wishes().prefersWindows()
                && !"windows".equals(agent.getLabelString())
                && waited.applyAsDouble(work) < Wishes.PREFER_SECONDS) {
            return "a preference";
        }
        List<Seat> withIt = new ArrayList<>(seats);
        withIt.add(new Seat(work, agent.getNodeName()));
        List<Node> open = withIdleExecutor.stream()
                .filter(any -> !cleaningUp.contains(any.getNodeName()))
                .toList();
        return limits.keepsIdleFrom(agent, work) && limits.idleForOwner(open, withIt) < limits.keepIdle()
                ? "keepIdle"
                : null;
    }
}
