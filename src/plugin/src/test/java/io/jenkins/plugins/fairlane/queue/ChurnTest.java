package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.slaves.DumbSlave;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.TestExtension;

/** Agents, jobs, settings and the clock all change under a queue that is not empty. */
@ExtendWith(QuickPipelines.class)
class ChurnTest extends FarmTest {
    @Test
    void shouldFollowAgentsThatDisconnectAreRenamedOrAreDeleted() throws Exception {
        DumbSlave agent = farm.agent("a1", 2, "linux", 10);
        farm.freestyle("past", "linux", "");
        farm.advance(50);
        farm.finish("past");
        agent.toComputer().disconnect(null).get();
        farm.block("waiting", "linux", "load: 10");
        assertThat(farm.report().plan().waits())
                .extracting(wait -> wait.reason().wording())
                .containsExactly("waits because every agent labelled linux that could take it is offline");

        DumbSlave renamed = new DumbSlave("b1", agent.getRemoteFS(), new InProcessLauncher());
        renamed.setLabelString("linux");
        jenkins.getNodesObject().replaceNode(agent, renamed);
        renamed.toComputer().connect(false).get();
        farm.settle();
        assertThat(farm.running()).isEqualTo(Map.of("waiting", "b1"));
        assertThat(memory().agents()).containsOnlyKeys("b1");

        farm.freestyle("next", "linux", "");
        jenkins.removeNode(renamed);
        farm.agent("c1", 1, "linux");
        assertThat(farm.running()).containsEntry("next", "c1");
        farm.finishAll();
        assertThat(memory().agents()).containsOnlyKeys("c1");
    }

    @Test
    void shouldFollowJobsAndFoldersThatAreRenamedOrDeletedWhileQueued() throws Exception {
        farm.policy("rules: [{jobs: 'release/**', priority: urgent}]").agents(1, 1, "");
        for (String job : List.of("draft/app", "doomed/app")) {
            farm.freestyle(job, "", "");
            farm.finish(job);
        }
        farm.freestyle("busy", "", "");
        farm.freestyle("plain", "", "");
        farm.freestyle("doomed/app", "", "priority: 1");
        farm.freestyle("draft/app", "", "");

        jenkins.getItemByFullName("draft", Folder.class).renameTo("release");
        jenkins.getItemByFullName("doomed").delete();
        assertThat(memory().jobs()).extracting(SavedMemory.Job::name).containsExactly("release/app");
        farm.finishAll();

        assertThat(farm.started()).endsWith("busy", "draft/app", "plain");
        Housekeeping.get().tidy();
        assertThat(memory().backfill()).isEmpty();
    }

    @Test
    void shouldFollowSeveralMovesOfOneJobBetweenTwoPasses() throws Exception {
        farm.freestyle("a/app", "", "");
        farm.freestyle("b/app", "", "");
        Folder one = jenkins.getItemByFullName("a", Folder.class);
        Folder other = jenkins.getItemByFullName("b", Folder.class);

        Queue.withLock((Callable<Void>) () -> {
            one.renameTo("spare");
            other.renameTo("a");
            one.renameTo("b");
            return null;
        });
        farm.settle();

        assertThat(farm.report().snapshot().waiting()).extracting(Task::job).containsExactly("b/app", "a/app");
    }

    @Test
    void shouldAskAReconfiguredAgentAndNotItsFormerSelf() throws Exception {
        DumbSlave agent = farm.agent("a1", 1, "");
        agent.getNodeProperties().add(new Closed());
        farm.freestyle("job", "", "");
        assertThat(farm.running()).isEmpty();

        jenkins.getNodesObject().replaceNode(agent, new DumbSlave("a1", agent.getRemoteFS(), new InProcessLauncher()));
        farm.settle();

        assertThat(farm.running()).containsOnlyKeys("job");
    }

    @Test
    void shouldKeepSchedulingWithinLimitsWhenTheClockJumps() throws Exception {
        farm.policy("agingSeconds: 60").agent("a1", 4, "", 10);
        for (double jump : List.of(-86_400.0, 10 * 365 * 86_400.0, -10 * 365 * 86_400.0)) {
            farm.freestyle("first", "", "load: 6");
            farm.freestyle("second", "", "load: 6");
            farm.advance(jump);
            assertThat(farm.running()).containsOnlyKeys("first");
            farm.finish("first");
            assertThat(farm.running()).containsOnlyKeys("second");
            farm.finish("second");
        }

        assertThat(memory().jobs())
                .flatExtracting(SavedMemory.Job::blocks)
                .flatExtracting(SavedMemory.Block::latest)
                .allMatch(seconds -> seconds >= 0);
    }

    @Test
    void shouldApplyAValidReloadUnderLoadAndKeepTheOldPolicyAfterAnInvalidOne(@TempDir Path folder) throws Exception {
        farm.agents(1, 8, "");
        reload(folder, "{pools: [{name: all, labels: a1, maxLoad: 2}]}");
        farm.branches("flood", "f", 40, "");
        assertThat(farm.running("f")).isEqualTo(2);

        assertThatThrownBy(() -> reload(folder, "{pools: [{name: all, labels: a1, maxLoad: 8}], backfill: sometimes}"))
                .isInstanceOf(ConfiguratorException.class)
                .hasMessageContaining("backfill");
        farm.settle();
        assertThat(farm.running("f")).isEqualTo(2);

        reload(folder, "{pools: [{name: all, labels: a1, maxLoad: 5}]}");
        assertThat(farm.running("f")).isEqualTo(5);

        reload(folder, "{pools: [{name: all, labels: a1, maxLoad: 1}]}");
        farm.finish("f1");
        assertThat(farm.running("f")).isEqualTo(4);
    }

    private void reload(Path folder, String settings) throws Exception {
        Path file = Files.writeString(folder.resolve("jenkins.yaml"), "unclassified: {fairlane: " + settings + "}");
        ConfigurationAsCode.get().configure(file.toString());
        farm.settle();
    }

    public static final class Closed extends NodeProperty<Node> {
        @TestExtension
        public static final class DescriptorImpl extends NodePropertyDescriptor {}

        @Override
        public CauseOfBlockage canTake(Queue.BuildableItem item) {
            return new Refusal("closed");
        }
    }

    private static SavedMemory memory() {
        return Scheduler.get().freeze().memory().get();
    }
}
