package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/** Why a task waits. The wording is shown to whoever may see the task, so it names no other job and no agent. */
public interface Reason {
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

    /** What the task lacks. Completes "... is held by". */
    default String contested() {
        return "the room on every agent that it could use";
    }

    /** Equal for tasks that compete for that: their label, or under a cap their build, job or team. */
    default String contenders(Task task) {
        return task.label();
    }

    static String labelled(String label) {
        return label.isEmpty() ? "" : " labelled " + label;
    }

    /** No agent could take the task, even if it were empty. */
    interface Hopeless extends Reason {
        @Override
        default Obstacle obstacle() {
            return Obstacle.HOPELESS;
        }
    }

    /** No agent has the label. */
    record NoAgent(String label) implements Hopeless {
        @Override
        public String wording() {
            return "can never start: there is no agent" + labelled(label) + " that would take it";
        }
    }

    /** The agents that could take it are offline. */
    record Offline(String label) implements Reason {
        @Override
        public String wording() {
            return "waits because every agent" + labelled(label) + " that could take it is offline";
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.OFFLINE;
        }
    }

    /** It is heavier than any agent allows. */
    record TooHeavy(String label, int load, int maxLoad) implements Hopeless {
        @Override
        public String wording() {
            return "can never fit: it needs load " + load + ", but no agent" + labelled(label) + " allows more than "
                    + maxLoad;
        }
    }

    /** It needs more executors than any agent that allows its load has. */
    record TooFewExecutors(String label, int executors) implements Hopeless {
        @Override
        public String wording() {
            return "can never fit: it needs " + executors + " executors, but no agent" + labelled(label)
                    + " has that many";
        }
    }

    /** No present agent can take it, but Jenkins may get one. */
    record NewAgent(String label) implements Reason {
        @Override
        public String wording() {
            return "waits for a new agent" + labelled(label);
        }
    }

    /** Something outside Fairlane refuses it on every agent. */
    record Refused() implements Reason {
        @Override
        public String wording() {
            return "waits because Jenkins or another plugin refuses it on every agent that could take it";
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.REFUSED;
        }
    }

    /** Its build holds all the executors that it may. */
    record BuildCap(int maxAgents) implements Reason {
        @Override
        public String wording() {
            return "waits because its build has reached maxAgents " + maxAgents;
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.QUOTA;
        }

        @Override
        public String contested() {
            return "its build's cap of " + maxAgents;
        }

        @Override
        public String contenders(Task task) {
            return task.build().id();
        }
    }

    /** As many builds of its job hold executors as may. */
    record JobCap(int maxBuilds) implements Reason {
        @Override
        public String wording() {
            return "waits because its job has reached maxBuilds " + maxBuilds;
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.MAX_BUILDS;
        }

        @Override
        public String contested() {
            return "its job's cap of " + maxBuilds + (maxBuilds == 1 ? " build" : " builds");
        }

        @Override
        public String contenders(Task task) {
            return task.job();
        }
    }

    /** Its team holds all the executors that it may. */
    record TeamCap(String team, int maxExecutors) implements Reason {
        @Override
        public String wording() {
            return "waits because team " + team + " has reached maxExecutors " + maxExecutors;
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.QUOTA;
        }

        @Override
        public String contested() {
            return "team " + team + "'s cap of " + maxExecutors;
        }

        @Override
        public String contenders(Task task) {
            return task.team().name();
        }
    }

    /** Its agents have no executor for it. */
    record Busy(String label) implements Reason {
        @Override
        public String wording() {
            return "waits for an executor on an agent" + labelled(label);
        }
    }

    /** It has no room, and a build that began later has. */
    record ShorterFirst(Reason otherwise) implements Reason {
        @Override
        public String wording() {
            return otherwise.wording() + "; a shorter build of its team went first";
        }
    }

    /** It has no room, and an awaited task of worse priority has. */
    record AwaitedFirst(Reason otherwise) implements Reason {
        @Override
        public String wording() {
            return otherwise.wording()
                    + "; a nested task of worse priority went first, since a running block waits for it";
        }
    }

    /** Executors are idle, but it would exceed maxLoad there. */
    record NoRoom(String label, int load) implements Reason {
        @Override
        public String wording() {
            return "waits for room: load " + load + " would exceed maxLoad on every agent" + labelled(label)
                    + " that has an idle executor";
        }
    }

    /** Executors are idle, but beside another build where one of the two must be alone. */
    record NotAlone(boolean ownRequest) implements Reason {
        @Override
        public String wording() {
            return ownRequest
                    ? "waits for an agent to empty, because it is exclusive"
                    : "waits because the idle executors are on agents that another build has to itself";
        }
    }

    /** The only idle executors are on agents that keep failing. */
    record Resting() implements Reason {
        @Override
        public String wording() {
            return "waits because the idle executors are on agents that rest after failing several jobs in a row";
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

    /** It fits only agents that their owner needs. */
    record OwnerFirst(String owner) implements Reason {
        @Override
        public String wording() {
            return "waits because the idle executors belong to team " + owner + ", which needs them";
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.HELD;
        }
    }

    /** It would leave a pool's owner too few idle executors. */
    record KeptIdle(String owner) implements Reason {
        @Override
        public String wording() {
            return "waits because the idle executors are kept free for team " + owner;
        }
    }

    /** The agents that could take it are booked, or will be before it ends. */
    record Booked(boolean begun) implements Reason {
        @Override
        public String wording() {
            return begun
                    ? "waits because agents that could take it are booked for maintenance"
                    : "waits because it is not expected to end before agents that could take it are booked for maintenance; the option estimate says how long it takes";
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.BOOKED;
        }
    }

    /** For its preferSeconds, it takes no agent but those that it prefers. */
    record Prefers(String label, double seconds) implements Reason {
        @Override
        public String wording() {
            return "waits up to " + Keys.plain(seconds) + " s for an agent" + labelled(label) + ", which it prefers";
        }
    }

    /** Preempted tasks are still cleaning up where it will run. */
    record CleanUp() implements Reason {
        @Override
        public String wording() {
            return "waits for a preempted task to finish its clean-up";
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.CLEAN_UP;
        }
    }

    /** Builds are still coming back after a restart. */
    record Resuming() implements Reason {
        @Override
        public String wording() {
            return "waits until the builds that ran before the restart have resumed";
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.PAUSED;
        }
    }
}
