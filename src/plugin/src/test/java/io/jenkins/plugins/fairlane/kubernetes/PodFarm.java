package io.jenkins.plugins.fairlane.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import hudson.Extension;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import hudson.slaves.Cloud;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner;
import hudson.util.Secret;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;
import org.csanchez.jenkins.plugins.kubernetes.ContainerTemplate;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesCloud;
import org.csanchez.jenkins.plugins.kubernetes.PodTemplate;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** A Jenkins with the Kubernetes plugin, on the real clock. */
final class PodFarm {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final List<Order> ORDERS = new CopyOnWriteArrayList<>();
    private static volatile long lastEvent;

    final TestFarm farm;
    private final Path folder;

    PodFarm(TestFarm farm, Path folder) {
        this.farm = farm;
        this.folder = folder;
        TestClock.follow(() -> System.currentTimeMillis() / 1000.0);
    }

    void addCloud(Cluster cluster, String namespace) throws Exception {
        ORDERS.clear();
        SystemCredentialsProvider.getInstance()
                .getCredentials()
                .add(new StringCredentialsImpl(CredentialsScope.GLOBAL, "token", "", Secret.fromString(cluster.token)));
        SystemCredentialsProvider.getInstance().save();
        KubernetesCloud cloud = new KubernetesCloud("k8s");
        cloud.setServerUrl(cluster.url);
        cloud.setSkipTlsVerify(true);
        cloud.setCredentialsId("token");
        cloud.setNamespace(namespace);
        cloud.setWebSocket(true);
        cloud.setJenkinsUrl(farm.rule().getURL().toString());
        Jenkins.get().clouds.add(cloud);
    }

    void cap(int pods) throws IOException {
        cloud().setContainerCap(pods);
        Jenkins.get().save();
    }

    /** A template with a fixed label. */
    PodTemplate template(String label, String image) {
        ContainerTemplate agent = new ContainerTemplate("jnlp", image);
        agent.setWorkingDir(folder.toString());
        PodTemplate template = new PodTemplate();
        template.setName(label);
        template.setLabel(label);
        template.setContainers(List.of(agent));
        cloud().addTemplate(template);
        return template;
    }

    /** Starts a Pipeline with a pod of its own, whose gate has the job's name. */
    WorkflowRun pod(String job, String options) throws Exception {
        return start(job, """
                withFairlane(%s) {
                  podTemplate(containers: [containerTemplate(name: 'jnlp', image: 'agent', workingDir: '%s')]) {
                    node(POD_LABEL) { gate '%s' }
                  }
                }
                """.formatted(options, folder, job));
    }

    /** The same with a pod that requests so much. */
    WorkflowRun pod(String job, String options, String requests) throws Exception {
        return start(job, """
                withFairlane(%s) {
                  podTemplate(yaml: 'spec: {containers: [{name: jnlp, image: agent, workingDir: "%s", resources: {requests: {%s}}}]}') {
                    node(POD_LABEL) { gate '%s' }
                  }
                }
                """.formatted(options, folder, requests, job));
    }

    WorkflowRun declarativePod(String job, String options) throws Exception {
        return start(job, """
                pipeline {
                  agent none
                  options { withFairlane(%s) }
                  stages {
                    stage('work') {
                      agent { kubernetes { yaml 'spec: {containers: [{name: jnlp, image: agent, workingDir: "%s"}]}' } }
                      steps { gate '%s' }
                    }
                  }
                }
                """.formatted(options, folder, job));
    }

    WorkflowRun block(String job, String label, String options) throws Exception {
        return start(job, "withFairlane(%s) { node('%s') { gate '%s' } }".formatted(options, label, job));
    }

    /** Ends a running job, and returns the job that starts next. */
    String finish(String job) throws InterruptedException {
        int before = farm.started().size();
        farm.release(job, true);
        await("a build starts after " + job, () -> farm.started().size() > before);
        return farm.started().get(before);
    }

    void awaitRunning(int builds) throws InterruptedException {
        await(builds + " builds run", () -> farm.running().size() == builds);
    }

    List<Order> orders() {
        return ORDERS;
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline).as("waiting until " + what).isNegative();
            Thread.sleep(20);
        }
    }

    /** Aborts every build, and waits until its pod is gone. */
    void clear() throws InterruptedException {
        Jenkins.get().getQueue().clear();
        await("all builds have ended", () -> {
            farm.running().keySet().forEach(gate -> farm.release(gate, true));
            return Jenkins.get().getAllItems(WorkflowJob.class).stream().noneMatch(WorkflowJob::isBuilding);
        });
    }

    private WorkflowRun start(String job, String script) throws Exception {
        WorkflowRun run = farm.pipelineJob(job, script).scheduleBuild2(0).waitForStart();
        await(
                job + " is planned",
                () -> farm.started().contains(job)
                        || Stream.ofNullable(Scheduler.get().report())
                                .flatMap(report -> report.snapshot().waiting().stream())
                                .anyMatch(task -> task.job().equals(job)));
        return run;
    }

    static KubernetesCloud cloud() {
        return Jenkins.get().clouds.get(KubernetesCloud.class);
    }

    /** @param millis since a task was last queued or a node deleted */
    record Order(String label, long millis) {}

    @Extension
    public static final class Orders extends CloudProvisioningListener {
        @Override
        public void onStarted(Cloud cloud, Label label, Collection<NodeProvisioner.PlannedNode> planned) {
            planned.forEach(pod -> ORDERS.add(new Order(label.getName(), (System.nanoTime() - lastEvent) / 1_000_000)));
        }
    }

    @Extension(ordinal = 1)
    public static final class Deletions extends NodeListener {
        @Override
        protected void onDeleted(Node node) {
            lastEvent = System.nanoTime();
        }
    }

    @Extension(ordinal = 1)
    public static final class Arrivals extends QueueListener {
        @Override
        public void onEnterWaiting(Queue.WaitingItem item) {
            lastEvent = System.nanoTime();
        }
    }
}
