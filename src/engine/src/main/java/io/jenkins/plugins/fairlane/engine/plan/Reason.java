package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/** Why a task waits. The wording is shown to whoever may see the task, so it names no other job and no agent. */
public sealed interface Reason {
    /** Completes "This task ...". */
    String wording();

    /** Whether waiting cannot help: agents or settings have to change. */
    default boolean hopeless() {
        return false;
    }

    /** Whether a cap holds the task, so that more agents would not help. */
    default boolean capped() {
        return false;
    }

    private static String labelled(String label) {
        return label.isEmpty() ? "" : " labelled " + label;
    }

    /** No agent has the label. */
    record NoAgent(String label) implements Reason {
        @Override
        public String wording() {
            return "can never start: there is no agent" + labelled(label) + " that would take it";
        }

        @Override
        public boolean hopeless() {
            return true;
        }
    }

    /** The agents that could take it are offline. */
    record Offline(String label) implements Reason {
        @Override
        public String wording() {
            return "waits because every agent" + labelled(label) + " that could take it is offline";
        }
    }

    /** It is heavier than any agent allows. */
    record TooHeavy(String label, int load, int maxLoad) implements Reason {
        @Override
        public String wording() {
            return "can never fit: it needs load " + load + ", but no agent" + labelled(label) + " allows more than "
                    + maxLoad;
        }

        @Override
        public boolean hopeless() {
            return true;
        }
    }

    /** It needs more executors than any agent that allows its load has. */
    record TooFewExecutors(String label, int executors) implements Reason {
        @Override
        public String wording() {
            return "can never fit: it needs " + executors + " executors, but no agent" + labelled(label)
                    + " has that many";
        }

        @Override
        public boolean hopeless() {
            return true;
        }
    }

    /** No present agent can take it, but a cloud could bring one. */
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
    }

    /** Its build holds all the executors that it may. */
    record BuildCap(int maxAgents) implements Reason {
        @Override
        public String wording() {
            return "waits because its build has reached maxAgents " + maxAgents;
        }

        @Override
        public boolean capped() {
            return true;
        }
    }

    /** Its team holds all the executors that it may. */
    record TeamCap(String team, int maxExecutors) implements Reason {
        @Override
        public String wording() {
            return "waits because team " + team + " has reached maxExecutors " + maxExecutors;
        }

        @Override
        public boolean capped() {
            return true;
        }
    }

    /** Its agents have no executor for it. */
    record Busy(String label) implements Reason {
        @Override
        public String wording() {
            return "waits for an executor on an agent" + labelled(label);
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
    record NotAlone(boolean ownClaim) implements Reason {
        @Override
        public String wording() {
            return ownClaim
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

    /** It fits, but backfill keeps the room for a blocked task. */
    record HeldBack(Task blocked) implements Reason {
        @Override
        public String wording() {
            return "is held back, so that an agent can drain for a task that is ahead of it";
        }
    }

    /** It fits only agents that their owner needs. */
    record OwnerFirst(String owner) implements Reason {
        @Override
        public String wording() {
            return "waits because the idle executors belong to team " + owner + ", which needs them";
        }
    }

    /** Preempted tasks are still cleaning up where it will run. */
    record CleanUp() implements Reason {
        @Override
        public String wording() {
            return "waits for a preempted task to finish its clean-up";
        }
    }

    /** Builds are still coming back after a restart. */
    record Resuming() implements Reason {
        @Override
        public String wording() {
            return "waits until the builds that ran before the restart have resumed";
        }
    }
}
