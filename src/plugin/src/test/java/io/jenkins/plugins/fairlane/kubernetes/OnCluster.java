package io.jenkins.plugins.fairlane.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** What bin/test-kubernetes runs has a cluster, and a namespace for each test. Its names keep it out of the ordinary tests. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
abstract class OnCluster {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    static Cluster cluster;

    @RegisterExtension
    final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    String namespace;
    Kubelet kubelet;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = new Cluster(folder);
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @BeforeEach
    void startKubelet() throws InterruptedException {
        namespace = cluster.newNamespace();
        kubelet = new Kubelet(cluster.client(), namespace, folder);
    }

    @AfterEach
    void stopKubelet() {
        kubelet.close();
    }

    void play(Play play) throws Throwable {
        sessions.then(rule -> {
            PodFarm pods = new PodFarm(new TestFarm(rule), folder);
            pods.addCloud(cluster, namespace);
            play.on(pods);
            pods.clear();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    interface Play {
        void on(PodFarm pods) throws Exception;
    }
}
