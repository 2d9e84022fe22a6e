package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a task waits for an agent from a cloud.
 *
 * @param plain its obstacle and its words; in a line, those that follow its place
 * @param place in the cloud's line, from 1; 0 if it is in none, or that has not been worked out
 */
public record CloudReason(
        Cloud cloud, Reason plain, @Nullable String agent, boolean agentFails, int place) implements Reason {
    /** A failure or two are everyday life under a quota. */
    private static final int FLAGGED_FROM = 3;

    /** The cloud is about to be asked. */
    public static Reason ordering(Cloud cloud) {
        String template = "waits while its %s is being ordered from cloud %s";
        return of(cloud, Reason.of(Obstacle.ORDERED, template, cloud.agentWord(), cloud.name()));
    }

    /** Its agent is on its way. */
    public static Reason starting(Cloud cloud, String agent, boolean late) {
        String delay = late ? ", which is taking unusually long in cloud " + cloud.name() : "";
        Reason plain = Reason.of(Obstacle.STARTING, "waits while its %s is starting%s", cloud.agentWord(), delay);
        return new CloudReason(cloud, plain, agent, late, 0);
    }

    /** @param use how full the cloud is, such as "20 of 20 in use" */
    public static Reason full(Cloud cloud, String use) {
        return of(cloud, Reason.of(Obstacle.IN_LINE, "in line for cloud %s, %s", cloud.name(), use));
    }

    /** It is too large for the cloud, or for the agents that it brings. */
    public static Reason tooLarge(Cloud cloud, String template, Object... values) {
        return of(cloud, Reason.of(Obstacle.HOPELESS, template, values));
    }

    /** Its label is backing off. */
    public static Reason failing(Cloud cloud, int failures) {
        String template = "waits for another try: its %s has failed to start %s in cloud %s";
        String times = failures == 1 ? "once" : failures + " times";
        Reason plain = Reason.of(Obstacle.BACKOFF, template, cloud.agentWord(), times, cloud.name());
        return new CloudReason(cloud, plain, null, failures >= FLAGGED_FROM, 0);
    }

    @Override
    public String wording() {
        return obstacle() == Obstacle.IN_LINE
                ? "is " + (place == 0 ? "" : ordinal() + " ") + plain.wording()
                : plain.wording();
    }

    @Override
    public Obstacle obstacle() {
        return plain.obstacle();
    }

    @Override
    public Reason at(int newPlace) {
        return obstacle() == Obstacle.IN_LINE ? new CloudReason(cloud, plain, agent, agentFails, newPlace) : this;
    }

    @Override
    public Reason steady() {
        return obstacle() == Obstacle.IN_LINE
                ? Reason.of(Obstacle.IN_LINE, "is in line for cloud %s", cloud.name())
                : this;
    }

    @Override
    public String contested() {
        return "the room in cloud " + cloud.name();
    }

    @Override
    public String contenders(Task task) {
        return cloud.name();
    }

    private static Reason of(Cloud cloud, Reason plain) {
        return new CloudReason(cloud, plain, null, false, 0);
    }

    private String ordinal() {
        List<String> words =
                List.of("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth");
        return place <= words.size() ? words.get(place - 1) : "number " + place;
    }
}
