package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Patience;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URL;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrometheusRun extends FarmTest {
    private static final String TEAM = "a \"quoted\\ téam";

    @Test
    void shouldBeScrapedWithUsersTextIntact(@TempDir Path folder) throws Exception {
        FairlaneSettings.get()
                .apply(Map.of(
                        "teams",
                        List.of(Map.of("name", TEAM, "jobs", "**")),
                        "resources",
                        List.of(Map.of("name", "rig", "total", 1))));
        farm.agents(1, 1, "");
        for (String job : List.of("first", "second", "third")) {
            farm.freestyle(job, "", "resources: rig");
        }
        farm.advance(30);
        farm.finish("first");
        StatusUpdater.get().refresh();
        URL url = farm.rule().getURL();
        Files.writeString(
                folder.resolve("prometheus.yml"),
                "scrape_configs: [{job_name: jenkins, scrape_interval: 1s, metrics_path: %sfairlane/metrics, static_configs: [{targets: ['%s']}]}]"
                        .formatted(url.getPath(), url.getAuthority()));
        String address;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        Path log = folder.resolve("log");
        Process prometheus = new ProcessBuilder(
                        Chromium.program("prometheus").toString(), "--web.listen-address=" + address)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Patience.await("Prometheus", () -> Files.readString(log).contains("ready to receive web requests"));
            Patience.await(
                    "a scrape",
                    () -> "1".equals(query(address, "up").at("/value/1").asText()));

            JsonNode waiting = query(address, "fairlane_waiting_tasks");
            assertThat(List.of(
                            waiting.at("/metric/team").asText(),
                            waiting.at("/value/1").asText()))
                    .containsExactly(TEAM, "1");
            assertThat(query(address, "histogram_quantile(1, fairlane_wait_seconds_bucket)")
                            .at("/value/1")
                            .asText())
                    .isEqualTo("60");
            assertThat(query(address, "fairlane_resource_in_use").at("/value/1").asText())
                    .isEqualTo("1");
        } finally {
            prometheus.destroyForcibly().waitFor();
        }
    }

    private static JsonNode query(String address, String expression) throws IOException {
        try (InputStream answer = URI.create("http://" + address + "/api/v1/query?query="
                        + URLEncoder.encode(expression, StandardCharsets.UTF_8))
                .toURL()
                .openStream()) {
            return new ObjectMapper().readTree(answer).at("/data/result/0");
        }
    }
}
