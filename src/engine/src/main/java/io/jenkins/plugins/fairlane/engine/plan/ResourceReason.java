package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/** Why a task waits for a named resource. */
public sealed interface ResourceReason extends Reason {
    /** Too much of the farm's total is in use. */
    record InUse(String resource, long wanted, long total) implements ResourceReason {
        @Override
        public String wording() {
            return "waits for resource " + resource + ": it needs " + wanted + " of " + total
                    + (wanted == 1 ? ", and none is free" : ", and fewer are free");
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.QUOTA;
        }

        @Override
        public String contested() {
            return "resource " + resource;
        }

        @Override
        public String contenders(Task task) {
            return task.resources().of(resource) > 0 ? resource : "";
        }
    }

    /** Executors are idle, but their agents' own amounts are in use. */
    record InUseOnAgents(String resource, String label) implements ResourceReason {
        @Override
        public String wording() {
            return "waits for resource " + resource + ", which is in use on every agent" + Reason.labelled(label)
                    + " that has it and an idle executor";
        }
    }

    /** The policy no longer declares it, or never did. */
    record Unknown(String resource) implements ResourceReason, Hopeless {
        @Override
        public String wording() {
            return "can never start: there is no resource named " + resource;
        }
    }

    /** It asks for more than the farm has. */
    record OverTotal(String resource, long wanted, long total) implements ResourceReason, Hopeless {
        @Override
        public String wording() {
            return "can never start: it needs " + wanted + " of resource " + resource + ", whose total is " + total;
        }
    }

    /** It asks for more than any one agent has. */
    record OnNoAgent(Amounts wanted, String label) implements ResourceReason, Hopeless {
        @Override
        public String wording() {
            return "can never fit: it needs " + wanted + ", but no agent" + Reason.labelled(label)
                    + " that could take it has that much";
        }
    }
}
