package io.jenkins.plugins.fairlane.lock;

import hudson.Extension;
import hudson.model.TaskListener;
import io.jenkins.plugins.fairlane.controller.Chore;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.pass.LockOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkins.plugins.lockableresources.LockStep;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graph.StepNode;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Follows the {@code lock} steps that wait, and moves each new one to its {@link LockOrder place}. Giving it a priority
 * of Lockable Resources instead would rank it against those that authors have set.
 */
@Extension(optional = true)
@SuppressWarnings("deprecation") // the successor of an optional extension is in another plugin
@Restricted(NoExternalUse.class)
public final class LockSteps implements WaitingSteps, StepListener, GraphListener, ScheduleListener {
    private static final Logger LOGGER = Logger.getLogger(LockSteps.class.getName());

    /** It also keeps this class from loading without that plugin. */
    private final Class<LockStep.DescriptorImpl> lockStep = LockStep.DescriptorImpl.class;

    private final Chore review = new Chore(Hook.LOCKS, this::review);

    /** The steps that have yet to be placed, each with whether it has got its lock or been queued by now. */
    private final Map<StepContext, Boolean> arrivals = new ConcurrentHashMap<>();

    /** By the id of its entry. */
    private volatile Map<String, Optional<StepFacts>> known = Map.of();

    private volatile @Nullable List<Waiting> latest;

    @Override
    public List<Waiting> latest() {
        return Objects.requireNonNullElse(latest, List.of());
    }

    @Override
    public void notifyOfNewStep(Step step, StepContext context) {
        if (step instanceof LockStep && TicketOffice.isOpen()) {
            Hook.LOCKS.run(() -> {
                FlowExecution execution = Objects.requireNonNull(context.get(FlowExecution.class));
                arrivals.put(context, false);
                // The Pipeline's thread answers this once it has started the step.
                execution.getCurrentExecutions(true).addListener(() -> started(context), Runnable::run);
            });
        }
    }

    /** A step has got its lock, or has been aborted. */
    @Override
    public void onNewHead(FlowNode node) {
        if (node instanceof StepNode step && lockStep.isInstance(step.getDescriptor()) && !known.isEmpty()) {
            review.request();
        }
    }

    /** The policy, jobs' names and the order change without a step. */
    @Override
    public void passed(PassReport report) {
        if (latest == null || !known.isEmpty()) {
            review.request();
        }
    }

    @Override
    public void switchedOff() {
        review.request();
    }

    private void started(StepContext context) {
        arrivals.replace(context, true);
        review.request();
    }

    private void review() throws InterruptedException, ReflectiveOperationException {
        if (!TicketOffice.isOpen()) {
            arrivals.clear();
            known = Map.of();
            latest = null;
        } else if (!Resumption.get().underWay()) {
            List<StepContext> started = arrivals.entrySet().stream()
                    .filter(Map.Entry::getValue)
                    .map(Map.Entry::getKey)
                    .toList();
            try {
                learn();
                placeArrivals();
            } finally {
                started.forEach(arrivals::remove);
            }
        }
    }

    private void learn() throws InterruptedException {
        List<LockableQueue.Entry> entries;
        synchronized (LockableResourcesManager.syncResources) {
            entries = new LockableQueue().entries();
        }
        Map<String, Optional<StepFacts>> facts = new HashMap<>();
        for (LockableQueue.Entry entry : entries) {
            facts.put(entry.id(), known.containsKey(entry.id()) ? known.get(entry.id()) : StepFacts.of(entry));
        }
        known = facts;
    }

    /** In the queue's order, so that each finds those before it in their places. */
    private void placeArrivals() throws InterruptedException, ReflectiveOperationException {
        Policy policy = FairlaneSettings.get().policy();
        Map<StepContext, Waiting> moved = new HashMap<>();
        List<LockableQueue.Entry> entries;
        synchronized (LockableResourcesManager.syncResources) {
            LockableQueue queue = new LockableQueue();
            entries = new ArrayList<>(queue.entries());
            List<LockOrder.Step> steps = new ArrayList<>();
            for (int at = 0; at < entries.size() && !arrivals.isEmpty(); at++) {
                LockableQueue.Entry entry = entries.get(at);
                Waiting waiting = describe(at, entry, policy);
                steps.add(
                        waiting == null || waiting.setsOrder()
                                ? new LockOrder.Step(null, Set.of())
                                : new LockOrder.Step(waiting.task(), queue.locksOf(entry)));
                if (waiting != null && arrivals.remove(entry.context()) != null) {
                    int place =
                            LockOrder.placeOf(steps, at, SchedulerClock.get().now(), policy);
                    if (place < at) {
                        queue.moveUp(entry, at, place);
                        entries.add(place, entries.remove(at));
                        steps.add(place, steps.remove(at));
                        moved.put(entry.context(), waiting);
                    }
                }
            }
        }
        publish(entries, policy);
        for (Map.Entry<StepContext, Waiting> step : moved.entrySet()) {
            tell(step.getKey(), step.getValue());
        }
    }

    private void publish(List<LockableQueue.Entry> entries, Policy policy) {
        List<Waiting> all = new ArrayList<>();
        for (int at = 0; at < entries.size(); at++) {
            Optional.ofNullable(describe(at, entries.get(at), policy)).ifPresent(all::add);
        }
        latest = List.copyOf(all);
    }

    /** Null if its build is gone, or it has only just come, in which case another review follows. */
    private @Nullable Waiting describe(int index, LockableQueue.Entry entry, Policy policy) {
        return known.getOrDefault(entry.id(), Optional.empty())
                .map(facts -> facts.toWaiting(index, entry, policy))
                .orElse(null);
    }

    /** Lockable Resources has logged the place that the step had at first. */
    private static void tell(StepContext context, Waiting step) throws InterruptedException {
        try {
            Objects.requireNonNull(context.get(TaskListener.class))
                    .getLogger()
                    .println("[Fairlane] moves up in the queue for its lock, by priority "
                            + Priorities.describe(step.task().spec().priority()));
        } catch (IOException ended) {
            LOGGER.log(Level.FINE, "The step has ended meanwhile", ended);
        }
    }
}
