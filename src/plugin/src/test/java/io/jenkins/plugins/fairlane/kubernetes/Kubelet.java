package io.jenkins.plugins.fairlane.kubernetes;

import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** Stands in for the kubelet and the quota controller of one namespace. Each pod is a process of Jenkins' agent. */
final class Kubelet implements AutoCloseable {
    /** A pod with this image stays pending. */
    static final String NEVER_STARTS = "never-starts";

    private final KubernetesClient client;
    private final String namespace;
    private final Path folder;
    private final Map<String, Process> agents = new HashMap<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private int quota = -1;
    private int podsSeen;

    Kubelet(KubernetesClient client, String namespace, Path folder) {
        this.client = client;
        this.namespace = namespace;
        this.folder = folder;
        thread.scheduleWithFixedDelay(this::reconcile, 0, 100, TimeUnit.MILLISECONDS);
    }

    /** Lets the namespace have so many pods. */
    synchronized void limitPods(int pods) {
        quota = pods;
        podsSeen = client.pods().inNamespace(namespace).list().getItems().size();
        Map<String, Quantity> hard = Map.of("pods", new Quantity(String.valueOf(pods)));
        client.resource(new ResourceQuotaBuilder()
                        .withNewMetadata()
                        .withName("pods")
                        .withNamespace(namespace)
                        .endMetadata()
                        .withNewSpec()
                        .withHard(hard)
                        .endSpec()
                        .build())
                .forceConflicts()
                .serverSideApply();
        client.resourceQuotas()
                .inNamespace(namespace)
                .withName("pods")
                .editStatus(current -> new ResourceQuotaBuilder(current)
                        .withNewStatus()
                        .withHard(hard)
                        .withUsed(Map.of("pods", new Quantity(String.valueOf(podsSeen))))
                        .endStatus()
                        .build());
    }

    @Override
    public synchronized void close() {
        thread.shutdownNow();
        agents.values().forEach(Process::destroyForcibly);
    }

    private synchronized void reconcile() {
        try {
            List<Pod> pods = thread.isShutdown()
                    ? List.of()
                    : client.pods().inNamespace(namespace).list().getItems();
            Set<String> names =
                    pods.stream().map(pod -> pod.getMetadata().getName()).collect(Collectors.toSet());
            agents.entrySet()
                    .removeIf(agent ->
                            !names.contains(agent.getKey()) && agent.getValue().destroyForcibly() != null);
            // The API server counts a new pod itself, but not one that is gone.
            if (quota >= 0 && pods.size() < podsSeen) {
                limitPods(quota);
            }
            podsSeen = pods.size();
            for (Pod pod : pods) {
                if (!agents.containsKey(pod.getMetadata().getName())
                        && !NEVER_STARTS.equals(
                                pod.getSpec().getContainers().get(0).getImage())) {
                    start(pod);
                }
            }
        } catch (KubernetesClientException | IOException failure) {
            // A pod can go at any moment, and the next round sees that.
            Logger.getLogger(Kubelet.class.getName()).warning(failure.toString());
        }
    }

    private void start(Pod pod) throws IOException {
        String name = pod.getMetadata().getName();
        PodStatusBuilder status = new PodStatusBuilder()
                .withPhase("Running")
                .addNewCondition()
                .withType("Ready")
                .withStatus("True")
                .endCondition();
        pod.getSpec()
                .getContainers()
                .forEach(container -> status.addNewContainerStatus()
                        .withName(container.getName())
                        .withReady(true)
                        .withNewState()
                        .withNewRunning()
                        .endRunning()
                        .endState()
                        .endContainerStatus());
        client.pods()
                .inNamespace(namespace)
                .withName(name)
                .editStatus(current ->
                        new PodBuilder(current).withStatus(status.build()).build());
        Map<String, String> env = pod.getSpec().getContainers().get(0).getEnv().stream()
                .collect(Collectors.toMap(EnvVar::getName, EnvVar::getValue));
        agents.put(
                name,
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xmx128m",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-jar",
                                hudson.remoting.Which.jarFile(hudson.remoting.Launcher.class)
                                        .getPath(),
                                "-webSocket",
                                "-url",
                                env.get("JENKINS_URL"),
                                "-name",
                                env.get("JENKINS_NAME"),
                                "-secret",
                                env.get("JENKINS_SECRET"),
                                "-jar-cache",
                                folder.resolve("jars").toString())
                        .redirectErrorStream(true)
                        .redirectOutput(folder.resolve(name + ".log").toFile())
                        .start());
    }
}
