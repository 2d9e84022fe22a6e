package io.jenkins.plugins.fairlane.soak;

import hudson.model.Job;
import hudson.model.Node;
import hudson.model.ParametersAction;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import jenkins.model.Jenkins;

/** Does to the farm what people and networks do. Every fault strikes while Jenkins is at work. */
final class Faults {
    private final Random random;
    private final Observer observer;
    private final Set<String> disconnected = new TreeSet<>();
    private int agentsMade;

    Faults(Random random, Observer observer) {
        this.random = random;
        this.observer = observer;
    }

    void addAgent(TestFarm farm, String label) throws Exception {
        Node agent = farm.agent(label + "-" + ++agentsMade, 4, label);
        if (label.equals(LargeBuilds.RECIPE.label())) {
            LargeBuilds.limit(agent);
        }
    }

    void strike(TestFarm farm) throws Exception {
        if (oneIn(3)) {
            anyOf(observer.seats()).ifPresent(seat -> abort(seat.work()));
        }
        if (oneIn(4)) {
            anyOf(observer.waiting()).ifPresent(this::cancel);
        }
        if (oneIn(6) && observer.limits().isPolicy()) {
            changePolicy(Limits.draw(random), Map.of());
        }
        if (oneIn(4)) {
            reconnectAll();
        }
        Pods.letFail(oneIn(3));
        observer.tally.add("idle pods deleted", Pods.deleteIdle());
        List<Node> agents = Jenkins.get().getNodes().stream()
                .filter(agent -> !Pods.includes(agent))
                .sorted(Comparator.comparing(Node::getNodeName))
                .toList();
        Node agent = anyOf(agents).orElseThrow();
        if (oneIn(8) && disconnected.add(agent.getNodeName())) {
            observer.tally.add("faults: agents disconnected");
            observer.lost(agent.getNodeName());
            agent.toComputer()
                    .disconnect(new OfflineCause.ChannelTermination(new IOException("cable pulled")))
                    .get();
        } else if (oneIn(25)) {
            observer.tally.add("faults: agents deleted and replaced");
            observer.lost(agent.getNodeName());
            disconnected.remove(agent.getNodeName());
            Jenkins.get().removeNode(agent);
            addAgent(farm, agent.getLabelString());
        }
    }

    /** @param unobserved settings that the observer is not told of */
    void changePolicy(Limits limits, Map<String, ?> unobserved) {
        observer.tally.add("faults: policy changes");
        Map<String, Object> settings = limits.toSettings();
        settings.putAll(unobserved);
        synchronized (Jenkins.get()) {
            Queue.withLock(() -> {
                FairlaneSettings.get().apply(settings);
                observer.expect(limits);
            });
        }
    }

    void reconnectAll() throws Exception {
        for (String agent : disconnected) {
            Jenkins.get().getComputer(agent).connect(false).get();
            observer.back(agent);
        }
        disconnected.clear();
    }

    /** Presses the button on the build's page. */
    void abort(Work work) {
        Job<?, ?> job = work.recipe().find();
        for (Run<?, ?> run : job.getBuilds()) {
            // A build that is just starting has yet to get its parameters.
            ParametersAction parameters = run.getAction(ParametersAction.class);
            if (parameters != null && Work.idIn(parameters).equals(work.build())) {
                observer.disturbed(work.build());
                Optional.ofNullable(run.getExecutor()).ifPresent(executor -> {
                    observer.tally.add("faults: running builds aborted");
                    executor.interrupt();
                });
                return;
            }
        }
    }

    private void cancel(Work work) {
        Queue queue = Jenkins.get().getQueue();
        Queue.withLock(() -> {
            Queue.Item item = queue.getItem(work.item().getId());
            if (item != null && !(item instanceof Queue.LeftItem) && queue.cancel(item)) {
                observer.tally.add("faults: queued tasks cancelled");
                observer.cancelled(work);
            }
        });
    }

    private boolean oneIn(int rounds) {
        return random.nextInt(rounds) == 0;
    }

    private <T> Optional<T> anyOf(List<T> choices) {
        double draw = random.nextDouble();
        return choices.isEmpty() ? Optional.empty() : Optional.of(choices.get((int) (draw * choices.size())));
    }
}
