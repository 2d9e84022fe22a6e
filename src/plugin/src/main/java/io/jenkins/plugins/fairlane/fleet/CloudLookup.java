package io.jenkins.plugins.fairlane.fleet;

import hudson.model.Computer;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which clouds serve each label. They are asked in the background, since a cloud may be slow to say. */
final class CloudLookup {
    /** A template can be added without any event. */
    private static final double SECONDS_WITHOUT_CLOUD = 4;

    private static final double SECONDS_WITH_CLOUD = 60;

    private final Map<String, Answer> answers = new HashMap<>();
    private volatile boolean asking;
    private volatile boolean failing;

    /** Null until the clouds have answered. For the writer, like all that reads or changes the answers. */
    @Nullable
    List<String> cloudsOf(String label) {
        Answer answer = answers.get(label);
        return answer == null ? null : answer.clouds();
    }

    /** Asks about the labels that are new or due, and then for a pass. */
    void review(Map<String, Queue.Item> waitedFor, Set<String> inUse, double now) {
        if (answers.size() > inUse.size()) {
            answers.keySet().retainAll(inUse);
        }
        if (asking) {
            return;
        }
        Map<String, Queue.Item> fresh = new HashMap<>();
        Map<String, Queue.Item> due = new HashMap<>();
        waitedFor.forEach((label, item) -> {
            Answer answer = answers.get(label);
            if (answer == null
                    || Math.abs(now - answer.time())
                            >= (answer.clouds().isEmpty() ? SECONDS_WITHOUT_CLOUD : SECONDS_WITH_CLOUD)) {
                (answer == null ? fresh : due).put(label, item);
            }
        });
        if (!fresh.isEmpty() || !due.isEmpty()) {
            asking = true;
            Computer.threadPoolForRemoting.execute(() -> {
                if (!Hook.PROVISIONER.run(() -> ask(fresh.isEmpty() ? due : fresh, now))) {
                    failing = true;
                    asking = false;
                }
            });
        }
    }

    /** The answers so far may no longer hold. */
    void forget() {
        answers.clear();
    }

    boolean underWay() {
        return asking;
    }

    boolean isFailing() {
        return failing;
    }

    private void ask(Map<String, Queue.Item> labels, double now) {
        Map<String, Answer> found = new HashMap<>();
        labels.forEach((label, item) -> found.put(
                label,
                new Answer(
                        new TaskLabel(item.getAssignedLabel())
                                .clouds().stream().map(cloud -> cloud.name).toList(),
                        now)));
        StateWriter.write(() -> {
            answers.putAll(found);
            StateWriter.requestPass();
            failing = false;
            asking = false;
        });
    }

    private record Answer(List<String> clouds, double time) {}
}
