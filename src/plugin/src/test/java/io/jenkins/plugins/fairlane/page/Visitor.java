package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import java.net.URI;
import java.util.List;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.DomNode;
import org.htmlunit.html.HtmlPage;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

/** Someone who looks at Fairlane over HTTP. */
final class Visitor {
    private final JenkinsRule rule;
    private final JenkinsRule.WebClient client;

    Visitor(JenkinsRule rule, String user) {
        this.rule = rule;
        client = rule.createWebClient()
                .withBasicApiToken(user)
                .withJavaScriptEnabled(false)
                .withThrowExceptionOnFailingStatusCode(false);
        client.getOptions().setPrintContentOnFailingStatusCode(false);
        client.getOptions().setCssEnabled(false);
    }

    /** Turns security on. "admin" may do anything; "reader" and "operator" may read no job yet. */
    static MockAuthorizationStrategy secure(JenkinsRule rule) {
        MockAuthorizationStrategy grants = new MockAuthorizationStrategy()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin")
                .grant(Jenkins.READ)
                .onRoot()
                .to("reader", "operator")
                .grant(RunNext.PERMISSION)
                .onRoot()
                .to("operator");
        rule.jenkins.setSecurityRealm(rule.createDummySecurityRealm());
        rule.jenkins.setAuthorizationStrategy(grants);
        return grants;
    }

    WebResponse send(HttpMethod method, String path) throws Exception {
        return client.loadWebResponse(
                new WebRequest(URI.create(rule.getURL() + "fairlane/" + path).toURL(), method));
    }

    String get(String path) throws Exception {
        WebResponse response = send(HttpMethod.GET, path);
        assertThat(response.getStatusCode()).as(response.getContentAsString()).isEqualTo(200);
        return response.getContentAsString();
    }

    /** The API, once the status has caught up. */
    JsonNode api() throws Exception {
        StatusUpdater.get().refresh();
        return new ObjectMapper().readTree(get("api/json"));
    }

    /** The text of the page's elements that match a selector, once the status has caught up. */
    List<String> reads(String selector) throws Exception {
        StatusUpdater.get().refresh();
        return readsAt("fairlane/", selector);
    }

    List<String> readsAt(String path, String selector) throws Exception {
        HtmlPage page = client.goTo(path);
        // Or an error page would pass for one that lacks those elements.
        assertThat(page.getWebResponse().getStatusCode()).as(path).isEqualTo(200);
        return page.querySelectorAll(selector).stream()
                .map(DomNode::getTextContent)
                .map(text -> text.strip().replaceAll("\\s+", " "))
                .toList();
    }

    int runNext(Object id) throws Exception {
        return send(HttpMethod.POST, "runNext?id=" + id).getStatusCode();
    }
}
