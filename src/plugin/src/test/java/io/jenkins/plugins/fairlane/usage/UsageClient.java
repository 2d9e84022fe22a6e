package io.jenkins.plugins.fairlane.usage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.jvnet.hudson.test.JenkinsRule;

/** Asks for Usage over HTTP. */
record UsageClient(JenkinsRule.WebClient browser) {
    static UsageClient of(JenkinsRule rule) {
        JenkinsRule.WebClient browser =
                rule.createWebClient().withJavaScriptEnabled(false).withThrowExceptionOnFailingStatusCode(false);
        browser.getOptions().setPrintContentOnFailingStatusCode(false);
        browser.getOptions().setCssEnabled(false);
        return new UsageClient(browser);
    }

    static UsageClient of(JenkinsRule rule, String user) {
        return new UsageClient(of(rule).browser.withBasicApiToken(user));
    }

    WebResponse send(String path) throws IOException {
        return browser.loadWebResponse(new WebRequest(
                URI.create(browser.getContextPath() + "fairlane/" + path).toURL()));
    }

    String get(String path) throws IOException {
        WebResponse response = send(path);
        assertThat(response.getStatusCode()).as(response.getContentAsString()).isEqualTo(200);
        return response.getContentAsString();
    }

    JsonNode json(String query) throws IOException {
        return new ObjectMapper().readTree(get("usage/json" + query));
    }

    String text(String query, String id) throws Exception {
        return browser.goTo("fairlane/usage/" + query).getElementById(id).getTextContent();
    }

    /** These columns of the first period's lines, with spaces between them. */
    List<String> csv(String query, String... columns) throws IOException {
        List<List<String>> lines = new CsvMapper()
                .readerForListOf(String.class)
                .with(CsvParser.Feature.WRAP_AS_ARRAY)
                .<List<String>>readValues(get("usage/csv" + query))
                .readAll();
        return IntStream.iterate(1, at -> at < lines.size(), at -> at + 2)
                .mapToObj(at -> Stream.of(columns)
                        .map(column -> lines.get(at).get(lines.get(0).indexOf(column)))
                        .collect(Collectors.joining(" "))
                        .strip())
                .toList();
    }
}
