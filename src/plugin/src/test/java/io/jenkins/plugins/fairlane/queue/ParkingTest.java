package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.FreeStyleProject;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.model.queue.QueueListener;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.RetentionStrategy;
import hudson.slaves.SlaveComputer;
import io.jenkins.plugins.fairlane.cloud.OtherCloud;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.dispatch.Dispatch;
import io.jenkins.plugins.fairlane.engine.demand.Parking;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestExtension;

@ExtendWith(QuickPipelines.class)
class ParkingTest extends FarmTest {
    private static final int WINDOW = Parking.VISIBLE_PER_LABEL;

    /** Parking pays only beside idle executors, which may be offline. Build Blocker could tell that a job is parked. */
    @BeforeEach
    void makeParkingWorthwhile() throws Exception {
        idleAgents(jenkins);
        System.setProperty(Dispatch.PARK_ABOVE_MILLIS, "0");
        QueueTaskDispatcher.all()
                .removeAll(QueueTaskDispatcher.all().stream()
                        .filter(dispatcher -> dispatcher.getClass().getName().contains("buildblocker"))
                        .toList());
    }

    /** A queue that takes a quarter of a second in every pass would make these tests slow. */
    @AfterEach
    void restoreThreshold() {
        System.clearProperty(Dispatch.PARK_ABOVE_MILLIS);
    }

    static void idleAgents(Jenkins jenkins) throws Exception {
        for (int i = 0; i < 4; i++) {
            DumbSlave agent = new DumbSlave("idle-" + i, "/nowhere", new JNLPLauncher());
            agent.setMode(Node.Mode.EXCLUSIVE);
            jenkins.addNode(agent);
        }
    }

    @Test
    void shouldShowAFewHundredItemsInTheLoadStatisticsAndSayOnThePageWhenItDoesNot() throws Exception {
        restoreThreshold();
        FreeStyleProject job = farm.freestyleJob("crowd", "", "");
        job.setConcurrentBuild(true);
        Queue.withLock(() -> IntStream.range(0, 200)
                .forEach(at -> job.scheduleBuild2(
                        0, new ParametersAction(List.of(new StringParameterValue("N", "n" + at)), List.of("N")))));
        farm.settle();
        assertThat(jenkins.overallLoad.computeSnapshot().getQueueLength()).isEqualTo(200);
        assertThat(page()).doesNotContain("has parked");

        System.setProperty(Dispatch.PARK_ABOVE_MILLIS, "0");
        farm.freestyle("one-more", "", "");
        assertThat(jenkins.overallLoad.computeSnapshot().getQueueLength()).isEqualTo(WINDOW);
        assertThat(page()).contains("Fairlane has parked " + (201 - WINDOW) + " of the waiting tasks");

        jenkins.clouds.add(new OtherCloud("any", "").cap(0));
        farm.periodicPass();
        assertThat(jenkins.overallLoad.computeSnapshot().getQueueLength())
                .as("for a cloud that Jenkins provisions")
                .isEqualTo(201);
        assertThat(page()).doesNotContain("has parked");
    }

    @Test
    void shouldParkNothingWhileNoExecutorIsIdle() throws Exception {
        jenkins.setNodes(List.of());
        farm.agents(1, 1, "").branches("crowd", "crowd-", 2 * WINDOW, "");

        assertThat(farm.report().plan().waits()).hasSize(2 * WINDOW - 1);
        assertThat(jenkins.getQueue().getItems()).noneMatch(Queue.Item::isBlocked);

        // As the writer, so that nothing which housekeeping posts is applied between the two passes.
        StateWriter.write(() -> {
            jenkins.getQueue().maintain();
            PassReport first = farm.report();
            jenkins.getQueue().maintain();
            assertThat(farm.report()).isNotSameAs(first);
            assertThat(farm.report().plan()).as("while nothing changes").isSameAs(first.plan());
        });

        idleAgents(jenkins);
        farm.periodicPass();
        assertThat(parked()).hasSize(WINDOW - 1);
    }

    @Test
    void shouldChangeNoDecisionAndKeepReasonsAndWaitingTimesWithoutFlapping() throws Exception {
        farm.policy("{backfill: flexprio, upperBound: 100}").agent("a1", 2, "", 2);
        farm.freestyle("running", "", "load: 2");
        List<String> expected = new ArrayList<>(List.of("running", "urgent", "high"));
        for (int i = 0; i < WINDOW + 2; i++) {
            farm.freestyle("ordinary-" + i, "", "load: 2");
            expected.add("ordinary-" + i);
        }
        farm.advance(100);
        farm.freestyle("light", "", "priority: 4");
        expected.add("light");
        farm.block("high", "", "priority: 2, load: 2");
        farm.freestyle("urgent", "", "priority: 1, load: 2");
        Queue.Item urgent = item("urgent");
        farm.advance(50);

        assertThat(parked())
                .containsExactlyInAnyOrder("ordinary-" + WINDOW, "ordinary-" + (WINDOW + 1), "light", "high", "urgent");
        assertThat(farm.why("urgent")).contains("waits for room: load 2 would exceed maxLoad");
        assertThat(farm.why("high")).isEqualTo(farm.why("urgent"));
        assertThat(farm.why("ordinary-0")).contains(farm.why("urgent"));

        // The room goes to a parked task, although visible ones would fit it.
        farm.finish("running");
        assertThat(farm.running()).containsOnlyKeys("urgent");
        assertThat(jenkins.getQueue().getItem(urgent.getId()).getInQueueSince()).isEqualTo(urgent.getInQueueSince());
        assertThat(Ticket.of(urgent).state().submitted()).isEqualTo(TestClock.START + 100);
        assertThat(Ticket.of(urgent).state().assignment().started).isEqualTo(TestClock.START + 150);

        farm.finishAll();
        assertThat(farm.started()).isEqualTo(expected);
        assertThat(ExtensionList.lookupSingleton(Moves.class).byItem.values())
                .containsOnly("buildable", "buildable blocked buildable");
    }

    /** Several builds arrive within a millisecond, so that their time in the queue does not tell them apart. */
    @Test
    void shouldKeepTheBuildsOfOneJobInOrder() throws Exception {
        farm.policy("{backfill: flexprio, upperBound: 100}").agent("a1", 2, "", 2);
        farm.freestyle("first", "", "load: 2");
        farm.branches("crowd", "crowd-", WINDOW, "priority: 5, load: 2");
        FreeStyleProject job = farm.freestyleJob("deploy", "", "load: 2");
        job.getBuildersList().replace(new GateBuilder("deploy-$VERSION"));
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("VERSION")));
        List<String> versions = List.of("1", "2", "3", "4", "5", "6");
        Queue.withLock(() -> versions.forEach(version -> jenkins.getQueue()
                .schedule2(job, 0, new ParametersAction(new StringParameterValue("VERSION", version)))));
        farm.settle();
        assertThat(parked()).containsOnlyOnce("deploy");

        farm.finish("first");
        for (String version : versions) {
            // Jenkins lets the next build out only when the executor is free, which the crowd must not take first.
            assertThat(farm.running()).containsOnlyKeys("deploy-" + version);
            farm.finish("deploy-" + version);
        }
    }

    @Test
    void shouldShowTheWholeQueueOnceAnOnDemandAgentCouldServeIt() throws Exception {
        // To Jenkins, these idle executors are enough for all that is visible.
        farm.agent("a1", WINDOW + 5, "lab", 1);
        farm.freestyle("running", "lab", "");
        int queued = WINDOW + 10;
        for (int i = 0; i < queued; i++) {
            farm.freestyle("waiting-" + i, "lab", "");
        }
        Label lab = jenkins.getLabel("lab");
        assertThat(lab.loadStatistics.computeSnapshot().getQueueLength()).isEqualTo(WINDOW);

        DumbSlave spare =
                new DumbSlave("spare", new File(jenkins.getRootDir(), "spare").getPath(), new InProcessLauncher());
        spare.setLabelString("lab");
        RetentionStrategy.Demand onDemand = new RetentionStrategy.Demand(0, 10);
        spare.setRetentionStrategy(onDemand);
        jenkins.addNode(spare);
        farm.settle();
        assertThat(parked()).isEmpty();
        SlaveComputer computer = spare.getComputer();
        Queue.withLock(() -> {
            onDemand.check(computer);
        });
        computer.waitUntilOnline();
        farm.settle();
        assertThat(farm.running()).containsEntry("waiting-0", "spare");
    }

    private String page() throws Exception {
        StatusUpdater.get().refresh();
        try (JenkinsRule.WebClient web = farm.rule().createWebClient().withJavaScriptEnabled(false)) {
            return web.goTo("fairlane/").asNormalizedText();
        }
    }

    private Queue.Item item(String job) {
        return jenkins.getQueue().getItem(jenkins.getItemByFullName(job, FreeStyleProject.class));
    }

    /** The jobs whose items Fairlane has parked, which Jenkins must have blocked. */
    private List<String> parked() {
        return Arrays.stream(jenkins.getQueue().getItems())
                .filter(item -> item.isBlocked()
                        && farm.report().parked().contains(Ticket.of(item).id()))
                .map(item -> item.task.getOwnerTask().getName())
                .toList();
    }

    @TestExtension
    public static final class Moves extends QueueListener {
        private final Map<Long, String> byItem = new ConcurrentHashMap<>();

        @Override
        public void onEnterBuildable(Queue.BuildableItem item) {
            note(item, "buildable");
        }

        @Override
        public void onEnterBlocked(Queue.BlockedItem item) {
            note(item, "blocked");
        }

        private void note(Queue.Item item, String state) {
            // Since 2.532 Jenkins blocks a blocked item anew in every pass, which is no move.
            byItem.merge(
                    item.getId(), state, (earlier, next) -> earlier.endsWith(next) ? earlier : earlier + " " + next);
        }
    }
}
