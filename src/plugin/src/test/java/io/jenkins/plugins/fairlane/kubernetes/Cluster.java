package io.jenkins.plugins.fairlane.kubernetes;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Deque;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A real etcd and API server on loopback. It has no controller manager, scheduler or kubelet. */
final class Cluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int START_SECONDS = 120;

    final String token = UUID.randomUUID().toString();
    final String url;

    private final Path folder;
    private final Deque<Process> servers = new ConcurrentLinkedDeque<>();
    private final KubernetesClient client;

    Cluster(Path folder) throws Exception {
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> servers.forEach(Process::destroyForcibly)));
        String etcd = "http://" + LOOPBACK + ":" + freePort();
        String peers = "http://" + LOOPBACK + ":" + freePort();
        start(
                "etcd",
                "--data-dir=" + folder.resolve("etcd"),
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=" + peers,
                "--initial-advertise-peer-urls=" + peers,
                "--initial-cluster=default=" + peers);
        int port = freePort();
        url = "https://" + LOOPBACK + ":" + port;
        Path key = Files.writeString(folder.resolve("accounts.key"), newKey());
        start(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=" + LOOPBACK,
                "--advertise-address=" + LOOPBACK,
                "--secure-port=" + port,
                "--cert-dir=" + folder.resolve("certificates"),
                "--token-auth-file="
                        + Files.writeString(folder.resolve("tokens.csv"), token + ",jenkins,1,system:masters\n"),
                "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key,
                "--service-account-issuer=" + url,
                "--service-cluster-ip-range=10.0.0.0/24",
                "--endpoint-reconciler-type=none",
                "--disable-admission-plugins=ServiceAccount",
                // With an older etcd, watches would else fail every second.
                "--watch-cache=false",
                "--feature-gates=WatchList=false");
        client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl(url)
                        .withOauthToken(token)
                        .withTrustCerts()
                        .withRequestRetryBackoffLimit(0)
                        .build())
                .build();
    }

    KubernetesClient client() {
        return client;
    }

    /** Makes one, once the server is up. */
    String newNamespace() throws InterruptedException {
        String name = "test-" + UUID.randomUUID();
        for (int waited = 0; ; waited++) {
            try {
                client.resource(new NamespaceBuilder()
                                .withNewMetadata()
                                .withName(name)
                                .endMetadata()
                                .build())
                        .create();
                return name;
            } catch (KubernetesClientException notYet) {
                if (waited == START_SECONDS || !servers.stream().allMatch(Process::isAlive)) {
                    throw new AssertionError(
                            "etcd or kube-apiserver did not start; their logs are in " + folder, notYet);
                }
                Thread.sleep(1000);
            }
        }
    }

    @Override
    public void close() {
        client.close();
        servers.forEach(server -> server.destroyForcibly().onExit().join());
    }

    private void start(String... command) throws IOException {
        servers.push(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(command[0] + ".log").toFile())
                .start());
    }

    private static String newKey() throws Exception {
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted("PRIVATE KEY", Base64.getMimeEncoder().encodeToString(key));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
            return socket.getLocalPort();
        }
    }
}
