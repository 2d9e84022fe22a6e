package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.JobProperty;
import hudson.model.JobPropertyDescriptor;
import hudson.model.LoadBalancer;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.ResourceList;
import hudson.model.Result;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.MappingWorksheet;
import hudson.model.queue.QueueSorter;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.model.queue.QueueTaskFuture;
import hudson.model.queue.SubTask;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.hooks.Overlaps;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.Refusal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.TestExtension;

class OtherPluginsTest extends FarmTest {
    @Test
    void shouldPlanAroundALateRefusalAndHoldNobodyUpForIt() throws Exception {
        Picky picky = ExtensionList.lookupSingleton(Picky.class);
        farm.policy("{backfill: none, preemption: priority, preemptAfterSeconds: 0}");
        farm.agent("a1", 3, "", 10);
        farm.agent("a2", 1, "", 10);
        picky.refused.addAll(Set.of("moved on a1", "unwelcome on a1", "unwelcome on a2"));

        farm.freestyle("moved", "", "");
        assertThat(farm.running()).isEqualTo(Map.of("moved", "a2"));

        QueueTaskFuture<FreeStyleBuild> soft = farm.freestyle("soft", "", "priority: 5, load: 5, preemptible: true");
        farm.freestyle("unwelcome", "", "priority: 1, load: 10");
        farm.freestyle("behind", "", "");
        farm.advance(100);
        assertThat(farm.running()).containsOnlyKeys("moved", "soft", "behind");
        assertThat(soft.isDone()).as("preempted for nothing").isFalse();
        assertThat(farm.why("unwelcome")).contains("another plugin refuses it");

        farm.finish("moved");
        picky.refused.remove("unwelcome on a2");
        farm.periodicPass();
        assertThat(farm.running()).containsEntry("unwelcome", "a2");
    }

    @Test
    void shouldReachAWelcomeItemBehindManyThatAreRefused() throws Exception {
        Picky picky = ExtensionList.lookupSingleton(Picky.class);
        farm.agents(1, 1, "");
        farm.atOnce(() -> {
            for (int i = 0; i < 40; i++) {
                picky.refused.add("job" + i + " on a1");
                farm.freestyleJob("job" + i, "", "priority: 1").scheduleBuild2(0);
            }
            farm.freestyle("welcome", "", "");
        });

        assertThat(farm.running()).containsOnlyKeys("welcome");
    }

    @Test
    void shouldNotLetAStartThatJenkinsNeverMakesBlockTheQueue() throws Exception {
        farm.agents(1, 1, "");
        LoadBalancer own = jenkins.getQueue().getLoadBalancer();
        jenkins.getQueue().setLoadBalancer(new LoadBalancer() {
            @Override
            public MappingWorksheet.Mapping map(Queue.Task task, MappingWorksheet worksheet) {
                return "unmapped".equals(task.getName()) ? null : own.map(task, worksheet);
            }
        });
        farm.freestyle("unmapped", "", "");
        farm.freestyle("behind", "", "");

        farm.advance(10);
        farm.periodicPass();

        assertThat(farm.running()).containsOnlyKeys("behind");
        Overlaps.get().warn();
        Problems.get().doClear();
    }

    @Test
    void shouldTakeTheSorterSlotBackAndKeepLimitsUnderAnotherBalancer() throws Exception {
        farm.agent("a1", 4, "", 10);
        Queue queue = jenkins.getQueue();
        farm.freestyle("first", "", "load: 6");
        queue.setSorter(new Reversing());
        queue.setLoadBalancer(LoadBalancer.CONSISTENT_HASH);
        farm.periodicPass();
        farm.atOnce(() -> {
            farm.freestyle("second", "", "load: 6");
            farm.branches("light", "l", 2, "");
        });
        Overlaps.get().warn();

        assertThat(farm.running()).containsOnlyKeys("first", "l1", "l2");
        assertThat(Problems.get().getMessages())
                .anyMatch(message -> message.contains("orders the queue too"))
                .anyMatch(message -> message.contains("chooses agents too"));
        Problems.get().doClear();
    }

    @Test
    void shouldTreatMatrixConfigurationsAsOneBuildWithTheProjectsOptions() throws Exception {
        farm.agents(1, 4, "");
        MatrixProject matrix = farm.rule().createProject(MatrixProject.class, "matrix");
        matrix.setAxes(new AxisList(new TextAxis("shard", "1", "2", "3")));
        matrix.getBuildersList().add(new GateBuilder("shard$shard"));
        FairlaneJobProperty options = new FairlaneJobProperty();
        options.setMaxAgents(2);
        matrix.addProperty(options);

        QueueTaskFuture<?> build = matrix.scheduleBuild2(0);
        while (farm.running("shard") + jenkins.getQueue().getItems().length < 3) {
            farm.settle();
        }
        farm.settle();
        assertThat(farm.running("shard")).isEqualTo(2);

        farm.finishAll();
        build.get();
        assertThat(matrix.getLastBuild().getResult()).isEqualTo(Result.SUCCESS);
        assertThat(farm.started()).hasSize(3);
    }

    @Test
    void shouldPlaceTasksThatNeedSeveralExecutors() throws Exception {
        farm.policy("backfill: none").agents(2, 3, "");
        farm.freestyle("on-a1", "a1", "");
        farm.freestyle("on-a2", "a2", "");
        FreeStyleProject heavy = farm.freestyleJob("heavy", "", "");
        heavy.addProperty(new ExtraExecutors(2, true));
        heavy.scheduleBuild2(0);
        farm.freestyle("later", "", "");
        assertThat(farm.running()).containsOnlyKeys("on-a1", "on-a2");

        farm.finish("on-a2");
        assertThat(farm.running()).isEqualTo(Map.of("on-a1", "a1", "heavy", "a2", "later", "a1"));
        farm.finishAll();

        FreeStyleProject spread = farm.freestyleJob("spread", "", "");
        spread.addProperty(new ExtraExecutors(4, false));
        spread.scheduleBuild2(0);
        farm.freestyle("beside", "", "");
        farm.freestyle("no-room", "", "");
        assertThat(farm.running()).containsOnlyKeys("spread", "beside");
    }

    /** Refuses pairs such as "job on agent", as a throttling plugin would. */
    @TestExtension
    public static final class Picky extends QueueTaskDispatcher {
        final Set<String> refused = ConcurrentHashMap.newKeySet();

        @Override
        public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
            return refused.contains(item.task.getOwnerTask().getName() + " on " + node.getNodeName())
                    ? new Refusal("not here")
                    : null;
        }
    }

    private static final class Reversing extends QueueSorter {
        @Override
        public void sortBuildableItems(List<Queue.BuildableItem> buildables) {
            Collections.reverse(buildables);
        }
    }

    /** Makes a job take more executors, on its own agent or on any. */
    public static final class ExtraExecutors extends JobProperty<FreeStyleProject> {
        private final int count;
        private final boolean together;

        ExtraExecutors(int count, boolean together) {
            this.count = count;
            this.together = together;
        }

        @Override
        public Collection<? extends SubTask> getSubTasks() {
            return Stream.generate(Extra::new).limit(count).toList();
        }

        @TestExtension
        public static final class DescriptorImpl extends JobPropertyDescriptor {}

        private final class Extra implements SubTask {
            @Override
            public Queue.Executable createExecutable() {
                return new Queue.Executable() {
                    @Override
                    public SubTask getParent() {
                        return Extra.this;
                    }

                    @Override
                    public void run() {}
                };
            }

            @Override
            public Object getSameNodeConstraint() {
                return together ? owner : null;
            }

            @Override
            public Queue.Task getOwnerTask() {
                return owner;
            }

            @Override
            public ResourceList getResourceList() {
                return ResourceList.EMPTY;
            }

            @Override
            public String getDisplayName() {
                return "extra";
            }
        }
    }
}
