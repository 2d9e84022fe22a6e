package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** Why a task waits for an agent from a cloud. */
public sealed interface CloudReason extends Reason {
    @Override
    Cloud cloud();

    @Override
    default String contested() {
        return "the room in cloud " + cloud().name();
    }

    @Override
    default String contenders(Task task) {
        return cloud().name();
    }

    private static String ordinal(int place) {
        List<String> words =
                List.of("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth");
        return place <= words.size() ? words.get(place - 1) : "number " + place;
    }

    /** The cloud is about to be asked. */
    record Ordering(Cloud cloud) implements CloudReason {
        @Override
        public String wording() {
            return "waits while its " + cloud.agentWord() + " is being ordered from cloud " + cloud.name();
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.ORDERED;
        }
    }

    /** Its agent is on its way. */
    record Starting(Cloud cloud, String agent, boolean late) implements CloudReason {
        @Override
        public String wording() {
            return "waits while its " + cloud.agentWord() + " is starting"
                    + (late ? ", which is taking unusually long in cloud " + cloud.name() : "");
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.STARTING;
        }

        @Override
        public boolean agentFails() {
            return late;
        }
    }

    /**
     * The cloud has no room.
     *
     * @param use how full it is, such as "20 of 20 in use"
     * @param place in the cloud's line, from 1; 0 if that has not been worked out
     */
    record Full(Cloud cloud, String use, int place) implements CloudReason {
        @Override
        public String wording() {
            return "is " + (place == 0 ? "" : ordinal(place) + " ") + "in line for cloud " + cloud.name() + ", " + use;
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.IN_LINE;
        }

        @Override
        public Reason at(int newPlace) {
            return new Full(cloud, use, newPlace);
        }
    }

    /** It is too large for the cloud, or for the agents that it brings. */
    record TooLarge(Cloud cloud, String why) implements CloudReason {
        @Override
        public String wording() {
            return "can never fit: " + why;
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.HOPELESS;
        }
    }

    /** Its label is backing off. */
    record Failing(Cloud cloud, int failures) implements CloudReason {
        /** A failure or two are everyday life under a quota. */
        private static final int FLAGGED_FROM = 3;

        @Override
        public String wording() {
            return "waits for another try: its " + cloud.agentWord() + " has failed to start "
                    + (failures == 1 ? "once" : failures + " times") + " in cloud " + cloud.name();
        }

        @Override
        public Obstacle obstacle() {
            return Obstacle.BACKOFF;
        }

        @Override
        public boolean agentFails() {
            return failures >= FLAGGED_FROM;
        }
    }
}
