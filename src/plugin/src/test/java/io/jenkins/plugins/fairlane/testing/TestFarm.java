package io.jenkins.plugins.fairlane.testing;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.matrix.MatrixBuild;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.TaskListener;
import hudson.model.TopLevelItem;
import hudson.model.TopLevelItemDescriptor;
import hudson.model.queue.QueueTaskFuture;
import hudson.slaves.DumbSlave;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jenkins.model.Jenkins;
import jenkins.model.ModifiableTopLevelItemGroup;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jvnet.hudson.test.JenkinsRule;
import org.yaml.snakeyaml.Yaml;

/**
 * A real Jenkins with agents, gated builds and a clock that the test moves. Every action returns once Jenkins has come
 * to rest, so that a test can assert what has not happened as well as what has.
 */
public final class TestFarm {
    private final JenkinsRule rule;
    private final Jenkins jenkins;
    private boolean batching;

    /** A farm without agents, whose built-in node has no executors. */
    public TestFarm(JenkinsRule rule) throws IOException {
        this(rule, rule.jenkins);
        jenkins.setNumExecutors(0);
        jenkins.setQuietPeriod(0);
    }

    private TestFarm(JenkinsRule rule, Jenkins jenkins) {
        this.rule = rule;
        this.jenkins = jenkins;
        TestClock.install();
    }

    /** The farm that an earlier session has left behind. Time and gates go on from where this test has brought them. */
    public static TestFarm afterRestart(JenkinsRule rule) throws Exception {
        TestFarm farm = new TestFarm(rule, rule.jenkins);
        for (Node node : rule.jenkins.getNodes()) {
            node.toComputer().connect(false).get();
        }
        farm.settle();
        return farm;
    }

    /** The same before anything has come back, for agents that connect by themselves. */
    public static TestFarm whileResuming(JenkinsRule rule) {
        return new TestFarm(rule, rule.jenkins);
    }

    public JenkinsRule rule() {
        return rule;
    }

    /** Replaces the policy with one written in YAML. */
    public TestFarm policy(String yaml) throws Exception {
        FairlaneSettings.get().apply(new Yaml().<Map<String, Object>>load(yaml));
        settle();
        return this;
    }

    public DumbSlave agent(String name, int executors, String labels) throws Exception {
        return agent(name, executors, labels, null);
    }

    public DumbSlave agent(String name, int executors, String labels, Integer maxLoad) throws Exception {
        DumbSlave agent = new DumbSlave(
                name, new File(jenkins.getRootDir(), "agents/" + name).getPath(), new InProcessLauncher());
        agent.setNumExecutors(executors);
        agent.setLabelString(labels);
        agent.setRetentionStrategy(RetentionStrategy.NOOP);
        if (maxLoad != null) {
            agent.getNodeProperties().add(new MaxLoadProperty(String.valueOf(maxLoad)));
        }
        jenkins.addNode(agent);
        agent.toComputer().connect(false).get();
        settle();
        return agent;
    }

    /** Agents a1, a2 and so on. */
    public TestFarm agents(int count, int executors, String labels) throws Exception {
        for (int i = 1; i <= count; i++) {
            agent("a" + i, executors, labels);
        }
        return this;
    }

    /** The job of that full name, created with its folders if need be, with a sandboxed script. */
    public WorkflowJob pipelineJob(String name, String script) throws Exception {
        WorkflowJob job = job(WorkflowJob.class, name);
        job.setDefinition(new CpsFlowDefinition(script, true));
        return job;
    }

    /** Starts a build of a sandboxed script. */
    public WorkflowRun pipeline(String name, String script) throws Exception {
        WorkflowRun run = pipelineJob(name, script).scheduleBuild2(0).waitForStart();
        settle();
        return run;
    }

    /** Starts a Pipeline of one block, whose gate has the job's name, under options such as "load: 5". */
    public WorkflowRun block(String name, String label, String options) throws Exception {
        return pipeline(
                name,
                "withFairlane(%s) { node(%s) { gate '%s' } }"
                        .formatted(options, label.isEmpty() ? "null" : "'" + label + "'", name));
    }

    /** Starts a Pipeline of parallel blocks whose gates are the prefix with 1, 2 and so on. */
    public WorkflowRun branches(String name, String gatePrefix, int count, String options) throws Exception {
        return pipeline(name, "withFairlane(%s) { %s }".formatted(options, parallel(gatePrefix, count)));
    }

    /** The script for such blocks. */
    public static String parallel(String gatePrefix, int count) {
        return """
                def branches = [:]
                for (int i = 1; i <= %d; i++) {
                    String name = '%s' + i
                    branches['b' + i] = { node { gate name } }
                }
                parallel branches
                """.formatted(count, gatePrefix);
    }

    /** A freestyle job whose gate has the job's name, with options written in YAML such as "load: 5". */
    public FreeStyleProject freestyleJob(String name, String label, String options) throws Exception {
        FreeStyleProject job = job(FreeStyleProject.class, name);
        job.setAssignedLabel(label.isEmpty() ? null : jenkins.getLabel(label));
        job.getBuildersList().replace(new GateBuilder(name));
        job.removeProperty(FairlaneJobProperty.class);
        if (!options.isEmpty()) {
            job.addProperty(property(options));
        }
        return job;
    }

    /** The job property for options written in YAML. */
    public static FairlaneJobProperty property(String options) throws Exception {
        Map<String, Object> arguments = new Yaml().load("{" + options + "}");
        return DescribableModel.of(FairlaneJobProperty.class).instantiate(arguments, TaskListener.NULL);
    }

    /** Queues a build of such a job. */
    public QueueTaskFuture<FreeStyleBuild> freestyle(String name, String label, String options) throws Exception {
        QueueTaskFuture<FreeStyleBuild> future =
                freestyleJob(name, label, options).scheduleBuild2(0);
        settle();
        return future;
    }

    /** Lets the builds at these gates go on, at one instant. */
    public void finish(String... gates) throws Exception {
        Changes opening = () -> {
            for (String gate : gates) {
                Gates.open(gate, true);
                settle();
            }
        };
        if (gates.length > 1) {
            atOnce(opening);
        } else {
            opening.make();
        }
    }

    /** Opens a gate, unless its build has been stopped meanwhile, and does not wait for Jenkins to come to rest. */
    public void release(String gate, boolean succeed) {
        Gates.openIfClosed(gate, succeed);
    }

    public void fail(String gate) throws Exception {
        Gates.open(gate, false);
        settle();
    }

    /** Finishes whatever is at a gate, in the order of arrival, until nothing is. */
    public void finishAll() throws Exception {
        for (Set<String> held = running().keySet();
                !held.isEmpty();
                held = running().keySet()) {
            finish(started().stream().filter(held::contains).findFirst().orElseThrow());
        }
    }

    /** Makes changes that Fairlane sees in one pass. */
    public void atOnce(Changes changes) throws Exception {
        boolean outermost = !batching;
        batching = true;
        Pause.set(true);
        try {
            // Items that are already buildable are planned once more before a pass blocks them.
            jenkins.getQueue().maintain();
            changes.make();
            settle();
        } finally {
            batching = !outermost;
            Queue.withLock(() -> Pause.set(batching));
        }
        periodicPass();
    }

    public void advance(double seconds) throws Exception {
        TestClock.advance(seconds);
        settle();
    }

    /** Sets the wall clock forward or back while no time passes. Nothing announces that, so a periodic pass follows. */
    public void stepClock(double seconds) throws Exception {
        TestClock.step(seconds);
        periodicPass();
    }

    /** The pass that Jenkins makes every 5 s, which is all that follows a change that nobody announces. */
    public void periodicPass() throws Exception {
        jenkins.getQueue().scheduleMaintenance();
        settle();
    }

    /** The agent of every build that stands at a gate, by gate. */
    public Map<String, String> running() {
        return Gates.agents();
    }

    /** How many builds stand at gates with this prefix. */
    public long running(String gatePrefix) {
        return running().keySet().stream()
                .filter(gate -> gate.startsWith(gatePrefix))
                .count();
    }

    /** Every gate reached so far, in order. */
    public List<String> started() {
        return Gates.arrivals();
    }

    /** The queue's tooltip for the first item of a job. */
    public String why(String job) {
        return Arrays.stream(jenkins.getQueue().getItems())
                .filter(item -> item.task.getOwnerTask() instanceof Item owner
                        && owner.getFullName().equals(job))
                .min(Comparator.comparingLong(Queue.Item::getId))
                .orElseThrow(() -> new AssertionError(job + " is not in the queue"))
                .getWhy();
    }

    /** Fairlane's reason for the first waiting task of a job. Jenkins has its own tooltip while no agent is online. */
    public String reason(String job) {
        return report().plan().waits().stream()
                .filter(wait -> wait.task().job().equals(job))
                .findFirst()
                .orElseThrow(() -> new AssertionError(job + " does not wait"))
                .reason()
                .wording();
    }

    public PassReport report() {
        return Objects.requireNonNull(Scheduler.get().report());
    }

    /** Until past builds have been read, and a pass has learned from them. */
    public void awaitRebuild() throws Exception {
        periodicPass();
        Patience.await("past builds to be read", Rebuild.get()::isFinished);
        periodicPass();
    }

    /** Until so many builds stand at gates, for what Jenkins' own clock delays. */
    public void awaitGates(int count) throws Exception {
        Patience.await(count + " builds at gates", () -> running().size() >= count);
        settle();
    }

    public void settle() throws Exception {
        new Stillness(jenkins).await();
    }

    /** Ends what still waits or runs, so that Jenkins shuts down quickly. */
    public void abortAll() throws Exception {
        jenkins.getQueue().clear();
        settle();
        finishAll();
        // It looks after its configurations only once a second, and would write to a home that is being deleted.
        Patience.await(
                "matrix builds to end", () -> BuildFile.running().stream().noneMatch(MatrixBuild.class::isInstance));
    }

    /** The item of that full name, created with its folders if need be. */
    public <T extends TopLevelItem> T job(Class<T> type, String fullName) throws IOException {
        T existing = jenkins.getItemByFullName(fullName, type);
        if (existing != null) {
            return existing;
        }
        int slash = fullName.lastIndexOf('/');
        ModifiableTopLevelItemGroup parent = slash < 0 ? jenkins : job(Folder.class, fullName.substring(0, slash));
        return type.cast(parent.createProject(
                (TopLevelItemDescriptor) jenkins.getDescriptor(type), fullName.substring(slash + 1), true));
    }

    /** Something that a test does to the farm. */
    public interface Changes {
        void make() throws Exception;
    }
}
