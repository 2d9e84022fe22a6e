package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.slaves.Cloud;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.demand.Orders;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.fleet.CloudKinds;
import io.jenkins.plugins.fairlane.fleet.CloudReader;
import io.jenkins.plugins.fairlane.hooks.QueueHooks;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Puts the engine's orders to Kubernetes clouds, each on a thread of its own, through Jenkins' provisioning API. */
@Extension
@Restricted(NoExternalUse.class)
public final class Provisioner implements ScheduleListener {
    private static final Logger LOGGER = Logger.getLogger(Provisioner.class.getName());

    /** The clouds whose threads are at work. Only the writer adds one. */
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    private final Launches launches = new Launches();
    private volatile boolean failing;

    public static Provisioner get() {
        return ExtensionList.lookupSingleton(Provisioner.class);
    }

    /** Whether a cloud is being asked for something. */
    public boolean underWay() {
        return !busy.isEmpty() || launches.underWay() || CloudReader.get().underWay();
    }

    @Override
    public void passed(PassReport report) {
        if (Jenkins.get().isTerminating()) {
            CloudReader.get().orders().forget();
            return;
        }
        for (String cloud : CloudReader.get().orders().adopt(report.snapshot(), report.plan())) {
            if (busy.add(cloud)) {
                Computer.threadPoolForRemoting.execute(() -> {
                    failing = !Hook.PROVISIONER.run(() -> serve(cloud));
                    if (failing) {
                        busy.remove(cloud);
                    }
                });
            }
        }
    }

    @Override
    public void switchedOff() {
        CloudReader.get().orders().forget();
    }

    /** Whether no agent for the label needs to be ordered by Jenkins. Clouds are asked, which may be slow. */
    boolean ordersAllOf(TaskLabel label) {
        if (failing || CloudReader.get().isFailing() || !QueueHooks.get().plansAllOf(label.expression())) {
            return false;
        }
        // Where no cloud is Kubernetes, none is asked more than in stock Jenkins.
        List<Cloud> clouds =
                Jenkins.get().clouds.stream().allMatch(CloudKinds::isLeftToJenkins) ? List.of() : label.clouds();
        Policy policy = FairlaneSettings.get().policy();
        return !clouds.isEmpty()
                && clouds.stream()
                        .allMatch(cloud -> !CloudKinds.isLeftToJenkins(cloud) && policy.enforcedOnCloud(cloud.name));
    }

    private void serve(String name) {
        for (Question question = StateWriter.call(() -> next(name));
                question != null;
                question = StateWriter.call(() -> next(name))) {
            Cloud cloud = Jenkins.get().getCloud(name);
            Orders.Request request = question.request();
            Collection<NodeProvisioner.PlannedNode> planned;
            try {
                planned = cloud == null ? List.of() : ask(cloud, question);
            } catch (RuntimeException | LinkageError failure) {
                LOGGER.log(
                        Level.WARNING,
                        failure,
                        () -> "Cloud " + name + " failed to provision for label "
                                + request.offer().label());
                StateWriter.postAndPass(() -> CloudReader.get()
                        .orders()
                        .failed(request, SchedulerClock.get().now()));
                continue;
            }
            List<Launches.Launch> begun = launches.name(planned);
            List<String> promised = begun.stream().map(Launches.Launch::name).toList();
            StateWriter.write(() -> answered(request, promised));
            begun.forEach(launches::follow);
        }
    }

    /** Null ends the cloud's thread. That is settled under the lock, so that no pass's orders are missed. */
    private @Nullable Question next(String cloud) {
        PassReport report = Scheduler.get().report();
        Orders.Request request = report == null
                ? null
                : CloudReader.get().orders().next(cloud, SchedulerClock.get().now());
        if (request == null) {
            busy.remove(cloud);
            return null;
        }
        return new Question(
                request, Scheduler.get().labelOf(request.orders().get(0).task()));
    }

    private static void answered(Orders.Request request, List<String> promised) {
        double now = SchedulerClock.get().now();
        List<Start> filled = CloudReader.get().orders().answered(request, promised, now);
        Scheduler.get().post(memory -> filled.forEach(order -> memory.started(order, now)));
        StateWriter.requestPass();
    }

    /** As Jenkins' own strategy does it. */
    private static Collection<NodeProvisioner.PlannedNode> ask(Cloud cloud, Question question) {
        NodeProvisioner stock = question.label().stockProvisioner();
        if (!stock.getPendingLaunches().isEmpty()) {
            // Jenkins ordered these before Fairlane took over, and they may be the very agents.
            stock.suggestReviewNow();
            return List.of();
        }
        Cloud.CloudState state = new Cloud.CloudState(question.label().label(), 0);
        int wanted = question.request().orders().size();
        if (!cloud.canProvision(state)
                || CloudProvisioningListener.all().stream()
                        .anyMatch(listener -> listener.canProvision(cloud, state, wanted) != null)) {
            return List.of();
        }
        Collection<NodeProvisioner.PlannedNode> planned = question.request()
                .workloads()
                .mapToObj(workload -> cloud.provision(state, workload))
                .filter(any -> !any.isEmpty())
                .findFirst()
                .orElse(List.of());
        Launches.tell(listener -> listener.onStarted(cloud, state.getLabel(), planned));
        return planned;
    }

    private record Question(Orders.Request request, TaskLabel label) {}

    /** Goes last, since a cloud frees a slot in a listener of its own. */
    @Extension(ordinal = -1_000_000)
    public static final class OfNodes extends NodeListener {
        @Override
        protected void onDeleted(Node node) {
            StateWriter.postAndPass(() -> CloudReader.get()
                    .orders()
                    .deleted(AgentNames.of(node), SchedulerClock.get().now()));
        }
    }
}
