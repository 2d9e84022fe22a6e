package io.jenkins.plugins.fairlane.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.fleet.PodRequests;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.recording.RecordedScenario;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.ticket.Measured;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.csanchez.jenkins.plugins.kubernetes.ContainerTemplate;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesCloud;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesSlave;
import org.csanchez.jenkins.plugins.kubernetes.PodTemplate;
import org.csanchez.jenkins.plugins.kubernetes.pod.yaml.Merge;
import org.junit.jupiter.api.Test;

/** What pods request, and the quota that they share by it. */
class RequestsRun extends OnCluster {
    @Test
    void shouldCountRequestsAsTheApiServersQuotaDoes() throws Throwable {
        play(pods -> {
            assertCounted(template("bare", ""), 0.1, 256);
            assertCounted(template("unstated", "containers: [{name: jnlp, image: i}]"), 0.1, 256);
            assertCounted(template("tool", "containers: [%s]", yaml("tool", "requests", "1500m", "1G")), 1.6, 1210);
            assertCounted(template("limits", "containers: [%s]", yaml("jnlp", "limits", "0.5", "129e6")), 0.5, 124);
            PodTemplate renamed = template("renamed", "containers: [%s]", yaml("own", "requests", "1", "1Gi"));
            renamed.setAgentContainer("own");
            assertCounted(renamed, 1, 1024);

            PodTemplate both = template("both", "containers: [%s]", yaml("jnlp", "requests", "1", "1Gi"));
            both.setContainers(List.of(container("jnlp", "2", ""), container("tool", "250m", "512Mi")));
            both.getContainers().get(0).setResourceLimitMemory("8Gi");
            assertCounted(both, 2.25, 1536);
            PodTemplate heir = template("heir", "containers: [%s]", yaml("db", "requests", "1", "2Gi"));
            heir.setInheritFrom("both");
            heir.setYamlMergeStrategy(new Merge());
            heir.setContainers(List.of(container("tool", "", "1Gi")));
            assertCounted(heir, 3.25, 4096);
            PodTemplate replacing = template("replacing", "containers: [%s]", yaml("db", "requests", "1", "2Gi"));
            replacing.setInheritFrom("tool");
            assertCounted(replacing, 1.1, 2304);

            String sidecar = yaml("proxy, restartPolicy: Always", "requests", "1", "1Gi");
            String before = yaml("before", "requests", "2500m", "64Mi");
            String after = yaml("after", "limits", "2", "64Mi");
            assertCounted(template("init", "initContainers: [%s, %s, %s]", before, sidecar, after), 3, 1280);
            assertCounted(template("whole", "resources: {requests: {cpu: 4}, limits: {memory: 4Gi}}"), 4, 256);

            PodFarm.cloud().setDefaultsProviderTemplate("limits");
            assertCounted(template("defaults", ""), 0.5, 124);
        });
    }

    @Test
    void shouldTakeTheLargestTemplateThatCouldServeAndBearWithBrokenOnes() throws Throwable {
        play(pods -> {
            for (String size : List.of("1", "2", "4")) {
                template("size-" + size, "containers: [%s]", yaml("jnlp", "requests", size, size + "Gi"))
                        .setLabel("any");
            }
            assertThat(PodRequests.of(TaskLabel.of("any"))).contains(new Size(1, 1024));
            PodFarm.cloud().getTemplates().get(0).setInstanceCap(1);
            assertThat(PodRequests.of(TaskLabel.of("any"))).contains(new Size(2, 2048));

            template("syntax", "containers: [");
            template("quantity", "containers: [%s]", yaml("jnlp", "requests", "1", "2GB"));
            template("hole", "containers: [null]");
            template("cycle", "").setInheritFrom("cycle");
            assertThat(List.of("syntax", "quantity", "hole", "cycle", "missing"))
                    .allSatisfy(label ->
                            assertThat(PodRequests.of(TaskLabel.of(label))).isEmpty());
            pods.block("broken", "syntax", "");
            pods.pod("sound", "");
            pods.awaitRunning(1);
            assertThat(pods.farm.running()).containsOnlyKeys("sound");
        });
    }

    @Test
    void shouldShareAQuotaByRequestsThroughARestart() throws Throwable {
        sessions.then(rule -> {
            PodFarm pods = new PodFarm(new TestFarm(rule), folder);
            pods.addCloud(cluster, namespace);
            pods.farm.policy("pools: [{name: pods, cloud: k8s, cpus: 4, memoryMb: 8192}]");
            pods.pod("first", "", "cpu: 1, memory: 6Gi");
            pods.awaitRunning(1);
            pods.pod("much-memory", "priority: 2", "cpu: 1, memory: 4Gi");
            pods.pod("many-cpus", "priority: 3", "cpu: 3500m, memory: 1Gi");
            pods.farm.settle();
            assertThat(pods.orders()).hasSize(1);
        });
        sessions.then(rule -> {
            PodFarm pods = new PodFarm(TestFarm.whileResuming(rule), folder);
            PodFarm.await(
                    "the line is back",
                    () -> Scheduler.get().report() != null
                            && pods.farm.report().snapshot().waiting().size() == 2
                            && rule.jenkins.getNodes().get(0).toComputer().countBusy() == 1);
            pods.farm.settle();
            assertThat(pods.orders()).hasSize(1);
            StatusUpdater.get().refresh();
            assertThat(rule.createWebClient()
                            .goTo("fairlane/metrics", "text/plain")
                            .getWebResponse()
                            .getContentAsString())
                    .contains(
                            "fairlane_cloud_cpus{cloud=\"k8s\"} 4\n",
                            "fairlane_cloud_booked_cpus{cloud=\"k8s\"} 1\n",
                            "fairlane_cloud_booked_memory_bytes{cloud=\"k8s\"} " + (6L << 30) + "\n");
            assertThat(rule.createWebClient()
                            .withJavaScriptEnabled(false)
                            .goTo("fairlane/")
                            .querySelector(".fl-cloud")
                            .asNormalizedText())
                    .contains("6 GB booked of 8 GB", "1 booked of 4");

            assertThat(pods.finish("first")).isEqualTo("much-memory");
            pods.farm.settle();
            assertThat(pods.orders()).hasSize(2);
            assertThat(pods.finish("much-memory")).isEqualTo("many-cpus");
            pods.clear();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    @Test
    void shouldRecordWhatAPodRequestsAndUses() throws Throwable {
        play(pods -> {
            pods.template("plain", "agent").getContainers().get(0).setResourceRequestCpu("2");
            pods.block("seen", "plain", "");
            pods.awaitRunning(1);
            pods.farm.settle();
            PassReport report = pods.farm.report();
            for (Running run : report.snapshot().running()) {
                report.tickets().get(run.task().id()).measured(new Measured(10, 5, 600, true, false));
            }
            pods.clear();
            pods.farm.settle();

            assertThat(RecordedScenario.of(Recorder.get().kept(), 10, Set.of()).tasks())
                    .extracting(
                            ScenarioTask::job, task -> Size.of(task.options().values()), ScenarioTask::used)
                    .containsExactly(tuple("seen", new Size(2, 0), new Size(0.5, 600)));
        });
    }

    private static void assertCounted(PodTemplate template, double cpus, int memoryMb) throws Exception {
        assertThat(PodRequests.of(TaskLabel.of(template.getLabel())))
                .as(template.getName())
                .contains(new Size(cpus, memoryMb))
                .contains(countedByKubernetes(template));
    }

    /** Has the plugin make the pod, and the API server admit it to a namespace with an empty quota. */
    private static Size countedByKubernetes(PodTemplate template) throws Exception {
        KubernetesCloud cloud = PodFarm.cloud();
        PodTemplate inherited = cloud.getUnwrappedTemplate(template);
        Pod pod = inherited.build(
                KubernetesSlave.builder().podTemplate(inherited).cloud(cloud).build());
        String own = cluster.newNamespace();
        pod.getMetadata().setNamespace(own);
        Map<String, Quantity> hard = Map.of("cpu", new Quantity("99"), "memory", new Quantity("99Gi"));
        ResourceQuota quota = new ResourceQuotaBuilder()
                .withNewMetadata()
                .withName("quota")
                .withNamespace(own)
                .endMetadata()
                .withNewSpec()
                .withHard(hard)
                .endSpec()
                .withNewStatus()
                .withHard(hard)
                .withUsed(Map.of("cpu", new Quantity("0"), "memory", new Quantity("0")))
                .endStatus()
                .build();
        cluster.client().resource(quota).create();
        cluster.client().resource(quota).patchStatus();
        Supplier<Map<String, Quantity>> counted =
                () -> cluster.client().resource(quota).get().getStatus().getUsed();
        // Admission reads quotas from a cache: while that lags it refuses a pod, or admits it and never counts it.
        PodFarm.await("the quota has counted a pod", () -> {
            try {
                pod.getMetadata().setName("pod-" + UUID.randomUUID());
                cluster.client().resource(pod).create();
                return counted.get().get("memory").getNumericalAmount().signum() > 0;
            } catch (KubernetesClientException refused) {
                assertThat(refused).hasMessageContaining("status unknown for quota");
                return false;
            }
        });
        Map<String, Quantity> used = counted.get();
        return new Size(used.get("cpu").getNumericalAmount().doubleValue(), (int)
                Math.ceil(used.get("memory").getNumericalAmount().doubleValue() / (1 << 20)));
    }

    private static PodTemplate template(String label, String spec, Object... containers) {
        PodTemplate template = new PodTemplate();
        template.setName(label);
        template.setLabel(label);
        if (!spec.isEmpty()) {
            template.setYaml("spec: {" + spec.formatted(containers) + "}");
        }
        PodFarm.cloud().addTemplate(template);
        return template;
    }

    private static String yaml(String name, String kind, String cpu, String memory) {
        return "{name: %s, image: i, resources: {%s: {cpu: %s, memory: %s}}}".formatted(name, kind, cpu, memory);
    }

    private static ContainerTemplate container(String name, String cpu, String memory) {
        ContainerTemplate container = new ContainerTemplate(name, "i");
        container.setResourceRequestCpu(cpu);
        container.setResourceRequestMemory(memory);
        return container;
    }
}
