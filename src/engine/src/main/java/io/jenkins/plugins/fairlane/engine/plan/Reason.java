package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a task waits. The wording is shown to whoever may see the task, so it names no other job and no agent. */
public interface Reason {
    Reason RESUMING = of(Obstacle.PAUSED, "waits until the builds that ran before the restart have resumed");
    Reason CLEAN_UP = of(Obstacle.CLEAN_UP, "waits for a preempted task to finish its clean-up");
    Reason REFUSED = of(
            Obstacle.REFUSED, "waits because Jenkins or another plugin refuses it on every agent that could take it");

    Reason LEFT_TO_JENKINS =
            of(Obstacle.EXECUTORS, "is left to Jenkins, because Fairlane enforces on none of its agents");
    Reason MAY_DEADLOCK = of(
            Obstacle.HELD,
            "is held back, because it is known to start nested tasks, which could then find no executor");

    /** Completes "This task ...". */
    String wording();

    default Obstacle obstacle() {
        return Obstacle.ROOM;
    }

    /** The blocked task for which backfill keeps the room. */
    default @Nullable Task heldFor() {
        return null;
    }

    default @Nullable Cloud cloud() {
        return null;
    }

    /** The agent that is being brought for it. */
    default @Nullable String agent() {
        return null;
    }

    /** Whether the agents that are brought for it do not come online. */
    default boolean agentFails() {
        return false;
    }

    /** The same for the task at this place in its cloud's line. */
    default Reason at(int place) {
        return this;
    }

    /** The same without its place in a cloud's line and that cloud's counts, which change during one wait. */
    default Reason steady() {
        return this;
    }

    /** What the task lacks. Completes "... is held by". */
    default String contested() {
        return "the room on every agent that it could use";
    }

    /** Equal for tasks that compete for that: their label, or under a cap their build, job or team. */
    default String contenders(Task task) {
        return task.label();
    }

    /** @param template with %s for each value; it is filled in only when somebody reads it */
    static Reason of(Obstacle obstacle, String template, Object... values) {
        return new Plain(obstacle, template, List.of(values));
    }

    static Reason busy(String label) {
        return of(Obstacle.EXECUTORS, "waits for an executor on an agent%s", labelled(label));
    }

    static Reason noAgent(String label) {
        return of(Obstacle.HOPELESS, "can never start: there is no agent%s that would take it", labelled(label));
    }

    static Reason newAgent(String label) {
        return of(Obstacle.ROOM, "waits for a new agent%s", labelled(label));
    }

    static Reason ownerFirst(String owner) {
        return of(Obstacle.HELD, "waits because the idle executors belong to team %s, which needs them", owner);
    }

    static String labelled(String label) {
        return label.isEmpty() ? "" : " labelled " + label;
    }

    /** One with nothing to it but its words and its obstacle. */
    record Plain(Obstacle obstacle, String template, List<Object> values) implements Reason {
        @Override
        public String wording() {
            return template.formatted(values.toArray());
        }
    }

    /** It has no room, and a build that began later has. */
    record ShorterFirst(Reason otherwise) implements Reason {
        @Override
        public String wording() {
            return otherwise.wording() + "; a shorter build of its team went first";
        }

        @Override
        public Reason steady() {
            return new ShorterFirst(otherwise.steady());
        }
    }

    /** It waits behind builds that are still wanted. */
    record Superseded(Reason otherwise) implements Reason {
        @Override
        public String wording() {
            return otherwise.wording() + "; a newer push has superseded its build, so others go first";
        }

        @Override
        public Reason steady() {
            return new Superseded(otherwise.steady());
        }

        @Override
        public Obstacle obstacle() {
            return otherwise.obstacle();
        }

        @Override
        public @Nullable Task heldFor() {
            return otherwise.heldFor();
        }
    }

    /**
     * It fits, but backfill keeps the room for a blocked task.
     *
     * @param resource what it would take from that task, unless it is only the agent
     */
    record HeldBack(Task heldFor, @Nullable String resource) implements Reason {
        @Override
        public String wording() {
            return "is held back, so that "
                    + (resource == null ? "an agent can drain" : "enough " + resource + " is free")
                    + " for a task that is ahead of it";
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.HELD;
        }
    }
}
