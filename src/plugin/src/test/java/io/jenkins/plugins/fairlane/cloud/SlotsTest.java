package io.jenkins.plugins.fairlane.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.matrix.AxisList;
import hudson.matrix.LabelAxis;
import hudson.matrix.MatrixProject;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.Cloud;
import hudson.slaves.ComputerListener;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** Who gets a cloud's next slot. No test here lets Jenkins' provisioner review anything. */
@ExtendWith(NoTimedReviews.class)
@ExtendWith(QuickPipelines.class)
class SlotsTest extends FarmTest {
    private static final String BACKGROUND = "priority: 5";
    private static final String URGENT = "priority: 1";

    private TestCloud cloud;

    @BeforeEach
    void addCloud() throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        cloud = new TestCloud("k8s", "pod");
        jenkins.clouds.add(cloud);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void shouldGrantScarceSlotsInOrder(boolean tellsCap) throws Exception {
        cloud = tellsCap ? cloud.cap(2) : cloud.secretCap(2);
        for (int i = 1; i <= 6; i++) {
            farm.freestyle("red/low-" + i, "pod-a" + i, BACKGROUND);
        }
        farm.advance(10);
        farm.freestyle("blue/low", "pod-x", BACKGROUND);
        farm.freestyle("red/urgent", "pod-z", URGENT);
        assertThat(farm.reason("red/urgent"))
                .contains("is first in line for cloud k8s, " + (tellsCap ? "2 of 2 in use" : "which has no room"));
        assertThat(farm.reason("red/low-3")).contains("is third in line");

        farm.finish("red/low-1");
        farm.finish("red/low-2");
        assertThat(farm.running()).containsOnlyKeys("red/urgent", "blue/low");

        cloud = tellsCap ? cloud.cap(3) : cloud.secretCap(3);
        farm.advance(10);
        farm.periodicPass();
        assertThat(cloud.orders()).containsExactly("pod-a1", "pod-a2", "pod-z", "pod-x", "pod-a3");
    }

    @Test
    void shouldOrderNoMoreThanTheTeamsCapAndNotCountWhatCannotStart() throws Exception {
        farm.policy("teams: [{name: red, jobs: 'red/**', maxExecutors: 1}]");
        farm.agent("mac", 1, "mac").toComputer().disconnect(null).get();
        cloud.startingIn(-1);
        farm.freestyle("red/mac", "mac", "");
        farm.freestyle("red/low", "pod", BACKGROUND);
        assertThat(farm.reason("red/low")).contains("waits while its pod is starting");
        farm.freestyle("red/urgent", "pod", URGENT);
        connect("pod");
        assertThat(farm.running()).containsOnlyKeys("red/urgent");
        assertThat(cloud.orders()).hasSize(1);

        farm.finish("red/urgent");
        farm.freestyle("red/other", "pod-b", "");
        assertThat(cloud.orders()).hasSize(2);
        farm.advance(120);
        connect("pod-b");
        assertThat(farm.running()).containsOnlyKeys("red/other");

        farm.finish("red/other");
        assertThat(farm.reason("red/low")).contains("taking unusually long");
        assertThat(cloud.orders()).hasSize(3);
    }

    @Test
    void shouldNotOrderAgainInAPassThatSeesTheComputerBeforeItsLabelsDo() throws Exception {
        PassAtOnce passes = extend(ComputerListener.class, new PassAtOnce());
        cloud.startingIn(-1);

        farm.freestyle("only", "pod", "");

        assertThat(passes.orders).isNotEmpty().containsOnly(0);
        assertThat(cloud.orders()).hasSize(1);
    }

    @Test
    void shouldOrderForALabelThatHasAgentsStartingAndPassOverOneAtItsTemplatesCap() throws Exception {
        cloud.cap(4).templateCap("pod", 3).startingIn(-1);
        for (int i = 1; i <= 4; i++) {
            farm.freestyle("urgent-" + i, "pod", URGENT);
        }
        farm.freestyle("low", "pod-a", BACKGROUND);
        assertThat(cloud.orders()).containsExactly("pod", "pod", "pod", "pod-a");
    }

    @Test
    void shouldGiveRoomInAQuotaToTheUrgentTaskAndFlagTheFailures() throws Exception {
        cloud.quota(1);
        for (int i = 1; i <= 4; i++) {
            farm.freestyle("low-" + i, "pod-a" + i, BACKGROUND);
        }
        farm.freestyle("urgent", "pod-z", URGENT);
        farm.advance(2);
        farm.advance(3);
        assertThat(cloud.orders()).hasSize(6).endsWith("pod-z", "pod-z");
        farm.advance(1);
        StatusUpdater.get().refresh();
        assertThat(StatusUpdater.get().latest().stalls())
                .singleElement()
                .extracting(Stall::wording)
                .asString()
                .contains("failed to start 3 times");

        farm.finish("low-1");
        assertThat(farm.running()).containsOnlyKeys("urgent");
    }

    @Test
    void shouldShareATotalLoadWithoutStarvingAHeavyTask() throws Exception {
        farm.policy("{backfill: flexprio, upperBound: 1, pools: [{name: quota, cloud: k8s, totalLoad: 8}]}");
        farm.freestyle("first", "pod-a", "load: 4");
        farm.freestyle("heavy", "pod-b", "load: 8");
        assertThat(farm.reason("heavy")).contains("first in line for cloud k8s, load 4 of 8 in use");
        farm.freestyle("light-1", "pod-c", "load: 2");
        farm.freestyle("light-2", "pod-d", "load: 2");
        assertThat(farm.reason("light-2")).contains("is held back");
        farm.finishAll();
        assertThat(farm.started()).containsExactly("first", "light-1", "heavy", "light-2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void shouldKeepTheTotalLoadWhenATaskFindsAnAgentThatAnotherLeftBehind(boolean online) throws Exception {
        farm.policy("pools: [{name: quota, cloud: k8s, totalLoad: 8}]");
        cloud.startingIn(-1);
        farm.freestyle("cancelled", "pod", "load: 4");
        jenkins.getQueue().clear();
        farm.freestyle("heavy", "pod-b", "load: 8");
        connect("pod-b");
        connect(online ? "pod" : "none");

        farm.freestyle("late", "pod", "load: 4");
        assertThat(farm.reason("late")).contains("load 8 of 8 in use");

        farm.finish("heavy");
        connect("pod");
        assertThat(farm.running()).containsOnlyKeys("late");
        assertThat(cloud.orders()).containsExactly("pod", "pod-b");
    }

    @Test
    void shouldOrderForOthersAsSoonAsABetterRetryHasFailed() throws Exception {
        cloud.failing("pod-z"::equals);
        farm.freestyle("urgent", "pod-z", URGENT);
        farm.advance(2);

        farm.freestyle("low", "pod-a", BACKGROUND);

        assertThat(cloud.orders()).containsExactly("pod-z", "pod-z", "pod-a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void shouldPreemptABlockForItsSlotAndEndItsBuildGreen(boolean ofTemplate) throws Exception {
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}");
        cloud = ofTemplate ? cloud.templateCap("pod", 1) : cloud.cap(1);
        WorkflowRun low =
                farm.pipeline("low", "withFairlane(priority: 5, preemptible: true) { node('pod') { gate 'low' } }");
        WorkflowRun urgent = farm.block("urgent", ofTemplate ? "pod" : "pod-z", URGENT);
        assertThat(farm.running()).containsOnlyKeys("urgent");
        farm.finishAll();

        assertThat(farm.started()).containsExactly("low", "urgent", "low");
        assertThat(cloud.orders()).hasSize(3);
        farm.rule().assertBuildStatusSuccess(low);
        farm.rule().assertBuildStatusSuccess(urgent);
    }

    @Test
    void shouldOrderInAQuietDownOnlyForWhatJenkinsStillStarts() throws Exception {
        cloud.cap(1);
        MatrixProject matrix = farm.job(MatrixProject.class, "matrix");
        matrix.setAxes(new AxisList(new LabelAxis("label", List.of("pod-a", "pod-b"))));
        matrix.getBuildersList().add(new GateBuilder("cell-$label"));
        matrix.scheduleBuild2(0);
        Patience.await(
                "both cells",
                () -> farm.running().size() == 1 && jenkins.getQueue().getItems().length == 1);

        jenkins.doQuietDown();
        farm.freestyle("plain", "pod-z", URGENT);
        farm.finishAll();

        assertThat(cloud.orders()).containsExactlyInAnyOrder("pod-a", "pod-b");
        assertThat(farm.started()).hasSize(2);
    }

    @Test
    void shouldOrderAnotherOnceTheAgentThatRefusedATaskIsGone() throws Exception {
        extend(QueueTaskDispatcher.class, new RefusesTheFirst());
        farm.freestyle("picky", "pod", "");
        assertThat(farm.reason("picky")).contains("refuses it");
        assertThat(cloud.orders()).hasSize(1);
        jenkins.removeNode(jenkins.getNode("rented-k8s-1"));
        farm.settle();
        assertThat(farm.running()).containsEntry("picky", "rented-k8s-2");
    }

    @Test
    void shouldUseJenkinsOwnLabelAndNeverAskACloudUnderTheQueueLock() throws Exception {
        AtomicBoolean underLock = new AtomicBoolean();
        jenkins.clouds.replace(new TestCloud("both", "linux docker"));
        jenkins.clouds.add(new Cloud("watching") {
            @Override
            public boolean canProvision(CloudState state) {
                underLock.compareAndSet(
                        false,
                        Stream.of(new Throwable().getStackTrace())
                                .anyMatch(frame -> frame.getClassName().endsWith(".StateWriter")));
                return false;
            }

            private Object writeReplace() {
                return name;
            }
        });
        farm.block("spaced", "linux && docker", "");
        assertThat(farm.running()).containsOnlyKeys("spaced");
        assertThat(jenkins.getLabels())
                .filteredOn(label -> label.getName().contains("&&"))
                .hasSize(1);
        Map<?, ?> typed =
                (Map<?, ?>) ReflectionSupport.tryToReadFieldValue(Jenkins.class.getDeclaredField("labels"), jenkins)
                        .get();
        assertThat(typed.keySet())
                .map(Object::toString)
                .filteredOn(text -> text.contains("&&"))
                .containsExactly("linux && docker");
        assertThat(underLock).isFalse();
    }

    @Test
    void shouldOrderAnAgentOnlyForATaskThatHasItsResource() throws Exception {
        farm.policy("resources: [{name: matlab, total: 1}]");
        cloud.startingIn(-1);
        farm.freestyle("first", "pod-a", "resources: matlab");
        farm.freestyle("nightly", "pod-b", "resources: matlab, " + BACKGROUND);
        farm.freestyle("release", "pod-c", "resources: matlab, " + URGENT);
        farm.freestyle("hasty", "pod-d", "maxWaitSeconds: 30");
        assertThat(farm.reason("release")).contains("waits for resource matlab");

        connect("pod-a");
        farm.advance(30);
        farm.finish("first");

        assertThat(cloud.orders()).containsExactly("pod-a", "pod-d", "pod-c");
        assertThat(jenkins.getQueue().getItems())
                .extracting(item -> item.task.getName())
                .containsOnly("nightly", "release");
    }

    private void connect(String label) throws Exception {
        cloud.connect(label);
        farm.settle();
    }

    private static final class RefusesTheFirst extends QueueTaskDispatcher {
        @Override
        public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
            return "rented-k8s-1".equals(node.getNodeName()) ? new CauseOfBlockage.BecauseNodeIsBusy(node) : null;
        }
    }

    private static final class PassAtOnce extends ComputerListener {
        private final List<Integer> orders = new CopyOnWriteArrayList<>();

        @Override
        public void onConfigurationChange() {
            if (Jenkins.get().getComputer("rented-k8s-1") != null) {
                Jenkins.get().getQueue().maintain();
                orders.add(Scheduler.get().report().plan().orders().size());
            }
        }
    }
}
