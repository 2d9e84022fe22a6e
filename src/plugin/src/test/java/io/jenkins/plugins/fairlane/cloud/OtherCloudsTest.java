package io.jenkins.plugins.fairlane.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import hudson.model.Descriptor;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Slave;
import hudson.model.queue.QueueListener;
import hudson.slaves.Cloud;
import hudson.slaves.JNLPLauncher;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.fleet.CloudKinds;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clouds that Jenkins provisions. Its timers stand still, since its moving averages count their ticks. */
@ExtendWith(NoTimedReviews.class)
class OtherCloudsTest extends FarmTest {
    @BeforeEach
    void addHost() throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
    }

    @Test
    void shouldGiveEachCloudTheSameOrdersAtTheSameTimesAsInModeOff() throws Exception {
        assertThat(compare("limit", label -> burst(label, 8, new MockCloud.LimitedByItsStrategy(label))))
                .containsExactly(MockCloud.LimitedByItsStrategy.LIMIT);
        assertThat(compare("adding", this::trickle)).singleElement().matches(orders -> orders >= 3);
        assertThat(compare("spares", this::besideSpares)).containsExactly(0);
        assertThat(compare("errors", label -> burst(label, 1, new MockCloud.SwallowingErrors(label, 4))))
                .containsExactly(1);
        assertThat(compare("open", this::halfAnHour)).containsExactly(1);
        assertThat(compare("two", label -> burst(label, 3, new MockCloud(label, label), dear(label))))
                .containsExactly(3, 0);
        assertThat(compare("namesake", label -> burst(label, 2, new MockCloud.KubernetesCloud(label))))
                .containsExactly(2);
    }

    @Test
    void shouldKeepTheOrderOfTheListWhereKubernetesServesTheLabelToo() throws Exception {
        assertThat(compare("other-first", label -> besidePods(label, false))).containsExactly(3, 0);
        assertThat(compare("pods-first", label -> besidePods(label, true))).containsExactly(2, 1);

        jenkins.clouds.addAll(List.of(new MockCloud("machines", "machine"), new TestCloud("k8s", "pod")));
        farm.freestyle("alone", "pod", "");
        assertThat(farm.running()).as("a label of pods alone needs no review").containsOnlyKeys("alone");
    }

    @Test
    void shouldChooseTheTaskForEachAgentAndShowNoDemandBeyondACapOrATotalLoad() throws Exception {
        farm.policy("""
                teams: [{name: web, jobs: 'web/**', maxExecutors: 2}]
                pools: [{name: quota, cloud: limited, totalLoad: 8}]
                """);
        MockCloud plain = new MockCloud("plain", "plain");
        MockCloud limited = new MockCloud("limited", "limited");
        jenkins.clouds.addAll(List.of(plain, limited));
        for (int i = 1; i <= 4; i++) {
            farm.freestyle("web/job-" + i, "plain", "");
            farm.freestyle("low-" + i, "limited", "priority: low, load: 4");
        }
        farm.freestyle("huge", "limited", "load: 9");
        assertThat(farm.reason("low-1")).isEqualTo("waits for a new agent labelled limited");
        assertThat(farm.reason("huge")).contains("cloud limited has totalLoad 8");
        assertThat(List.of(demand("plain"), demand("limited"))).containsOnly(2);

        pass(1, 10);
        farm.freestyle("urgent", "limited", "priority: urgent, load: 4");
        pass(25, 10);
        assertThat(farm.running()).containsOnlyKeys("web/job-1", "web/job-2", "urgent", "low-1");
        assertThat(List.of(plain.orders.size(), limited.orders.size())).containsOnly(2);
        assertThat(farm.reason("low-2")).contains("load 8 of 8 in use");

        jenkins.clouds.add(dear("limited"));
        farm.periodicPass();
        pass(15, 10);
        assertThat(farm.running()).as("on the next cloud of the list").containsKey("low-2");
        assertThat(limited.orders).hasSize(2);
    }

    @Test
    void shouldReportAGetterThatFailsAndLeaveThatCloudToJenkins() throws Exception {
        CloudKinds.treatAsKubernetes(RenamedCap.class);
        RenamedCap renamed = new RenamedCap();
        jenkins.clouds.addAll(List.of(renamed, new FailingCap()));
        jenkins.addNode(new Forgetful());
        farm.freestyle("job", "renamed", "");

        assertThat(renamed.orders).isEmpty();
        assertThat(Problems.get().getMessages())
                .satisfiesExactly(
                        message -> assertThat(message).contains("getInstanceCap() fails", "cloud failing"),
                        message -> assertThat(message).contains("getCloud() fails", "no cloud's pool or totalLoad"),
                        message -> assertThat(message).contains("getContainerCap() is missing", "cloud renamed"));
        pass(4, 10);
        assertThat(farm.running()).containsOnlyKeys("job");

        clear();
        Problems.get().doClear();
    }

    @Test
    void shouldShowAnArrivalToACloudPluginsListenerBeforeThePassPlans() throws Exception {
        SeesDemand listener = extend(QueueListener.class, new SeesDemand());
        jenkins.clouds.add(new MockCloud("any", "any"));
        for (String mode : List.of("observe", "enforce")) {
            farm.policy("mode: " + mode).freestyle(mode, "any", "");
        }

        assertThat(listener.seen).containsExactly(1, 2);
    }

    @Test
    void shouldOrderNothingBeyondACapInAReviewThatBeginsDuringThePass() throws Exception {
        ReviewsAtOnce reviews = extend(QueueListener.class, new ReviewsAtOnce());
        MockCloud cloud = new MockCloud.LimitedByItsStrategy("eager");
        jenkins.clouds.add(cloud);
        farm.policy("teams: [{name: all, jobs: '**', maxExecutors: 1}]");
        farm.freestyle("first", "eager", "");
        farm.freestyle("second", "eager", "");

        Patience.await("the review to be made again", () -> !cloud.orders.isEmpty());
        reviews.review.join();
        assertThat(cloud.orders).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"observe", "failure"})
    void shouldLeaveProvisioningToJenkinsUnlessItsPlansHold(String cause) throws Exception {
        TestCloud cloud = new TestCloud("k8s", "pod");
        jenkins.clouds.add(cloud);
        if ("observe".equals(cause)) {
            farm.policy("mode: observe");
        } else {
            Problems.setOnEntry(hook -> assertThat(hook).isNotEqualTo(Hook.SORTER));
        }
        farm.freestyle("stock", "pod", "");

        while (farm.running().isEmpty()) {
            OtherCloud.review();
            farm.periodicPass();
        }
        assertThat(cloud.orders()).hasSize(1);
        Problems.setOnEntry(hook -> {});
        Problems.get().doClear();
    }

    /** Plays it in both modes, and returns how many orders each cloud got. */
    private List<Integer> compare(String name, Play play) throws Exception {
        Map<String, List<List<Double>>> byMode = new HashMap<>();
        for (String mode : List.of("off", "enforce")) {
            farm.policy("mode: " + mode);
            double began = TestClock.now();
            List<List<Double>> times = play.on(name + "-" + mode);
            byMode.put(
                    mode,
                    times.stream()
                            .map(ofCloud ->
                                    ofCloud.stream().map(time -> time - began).toList())
                            .toList());
            clear();
        }
        assertThat(byMode.get("enforce")).as(name).isEqualTo(byMode.get("off"));
        return byMode.get("off").stream().map(List::size).toList();
    }

    private List<List<Double>> burst(String label, int tasks, MockCloud... clouds) throws Exception {
        jenkins.clouds.addAll(List.of(clouds));
        queue(label, tasks);
        pass(25, 10);
        return Stream.of(clouds).map(cloud -> cloud.orders).toList();
    }

    private List<List<Double>> trickle(String label) throws Exception {
        MockCloud cloud = new MockCloud.AddingItsNodes(label);
        jenkins.clouds.add(cloud);
        for (int i = 0; i < 4; i += 2) {
            farm.freestyle(label + "-" + i, label, "");
            farm.advance(5);
            farm.freestyle(label + "-" + (i + 1), label, "");
            pass(1, 5);
        }
        pass(25, 10);
        return List.of(cloud.orders);
    }

    private List<List<Double>> besideSpares(String label) throws Exception {
        MockCloud.WithSpares cloud = new MockCloud.WithSpares(label, 4);
        try {
            return burst(label, 4, cloud);
        } finally {
            cloud.giveUp();
        }
    }

    private List<List<Double>> halfAnHour(String label) throws Exception {
        MockCloud cloud = new MockCloud.KeepingPromisesOpen(label);
        jenkins.clouds.add(cloud);
        queue(label, 1);
        pass(16, 120);
        return List.of(cloud.orders);
    }

    /** The other cloud's orders come first in the result. */
    private List<List<Double>> besidePods(String label, boolean podsFirst) throws Exception {
        MockCloud other = new MockCloud(label, label);
        TestCloud pods = new TestCloud("k8s-" + label, label).cap(1);
        jenkins.clouds.addAll(podsFirst ? List.of(pods, other) : List.of(other, pods));
        queue(label, 3);
        List<Double> podOrders = new ArrayList<>();
        for (int review = 0; review < 25; review++) {
            pass(1, 10);
            podOrders.addAll(Collections.nCopies(pods.orders().size() - podOrders.size(), TestClock.now()));
        }
        return List.of(other.orders, podOrders);
    }

    private static MockCloud dear(String label) {
        return new MockCloud("dear-" + label, label);
    }

    private void queue(String label, int tasks) throws Exception {
        for (int i = 0; i < tasks; i++) {
            farm.freestyleJob(label + "-" + i, label, "").scheduleBuild2(0);
        }
        farm.settle();
    }

    private void pass(int reviews, double secondsApart) throws Exception {
        for (int i = 0; i < reviews; i++) {
            farm.advance(secondsApart);
            jenkins.clouds.getAll(MockCloud.class).forEach(MockCloud::boot);
            farm.periodicPass();
            // A review would else race the pass that gives its new agent a task, in any mode.
            Queue.withLock(OtherCloud::review);
            farm.settle();
        }
    }

    private void clear() throws Exception {
        farm.abortAll();
        jenkins.clouds.clear();
        jenkins.setNodes(List.of(jenkins.getNode(OneShotAgent.HOST)));
        farm.periodicPass();
    }

    private static int demand(String label) {
        return Jenkins.get().getLabel(label).loadStatistics.computeSnapshot().getQueueLength();
    }

    private interface Play {
        /** The times of each cloud's orders. */
        List<List<Double>> on(String label) throws Exception;
    }

    public static final class RenamedCap extends MockCloud {
        RenamedCap() {
            super("renamed", "renamed");
        }
    }

    public static final class FailingCap extends MockCloud {
        FailingCap() {
            super("failing", "failing");
        }

        public int getInstanceCap() {
            throw new IllegalStateException("no cap");
        }
    }

    public static final class Forgetful extends Slave {
        private static final long serialVersionUID = 1;

        Forgetful() throws Descriptor.FormException, IOException {
            super("forgetful", "unused", new JNLPLauncher());
        }

        public Cloud getCloud() {
            throw new IllegalStateException("no cloud");
        }
    }

    private static final class ReviewsAtOnce extends QueueListener {
        private final Thread review = new Thread(OtherCloud::review);

        @Override
        public void onEnterBuildable(Queue.BuildableItem item) {
            if ("second".equals(item.task.getName()) && review.getState() == Thread.State.NEW) {
                review.start();
                assertDoesNotThrow(() -> Patience.await(
                        "the review to end or to wait for the pass",
                        () -> !review.isAlive() || review.getState() == Thread.State.WAITING));
            }
        }
    }

    private static final class SeesDemand extends QueueListener {
        private final List<Integer> seen = new CopyOnWriteArrayList<>();

        @Override
        public void onEnterBuildable(Queue.BuildableItem item) {
            seen.add(demand("any"));
        }
    }
}
