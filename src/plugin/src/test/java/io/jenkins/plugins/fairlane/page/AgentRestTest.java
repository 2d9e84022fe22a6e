package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.status.StatusUpdater;
import java.util.List;
import org.htmlunit.HttpMethod;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;

class AgentRestTest extends SecuredFarm {
    private static final String END = "../computer/a1/fairlane-rest/end";

    @Test
    void shouldRestAnAgentOnlyOnRequestAndLetAnAdministratorEndThatOnItsPage() throws Exception {
        farm.agents(2, 1, "");
        farm.freestyle("long", "a2", "");
        failQuickly("app/PR-1", "lib/PR-1", "web/PR-1");
        farm.freestyle("by-default", "", "");
        assertThat(farm.running()).containsEntry("by-default", "a1");
        farm.finish("by-default");

        farm.policy("restFailingAgents: true");
        failQuickly("app/PR-1", "app/PR-2", "app/PR-3", "lib/PR-1", "web/PR-1");
        farm.freestyle("next", "", "");
        StatusUpdater.get().refresh();

        assertThat(farm.running()).containsOnlyKeys("long");
        assertThat(reader.readsAt("computer/a1/", "#fl-rest"))
                .singleElement()
                .asString()
                .contains("rests this agent", "next try is at")
                .doesNotContain("End the rest");
        assertThat(admin.readsAt("computer/a2/", "#fl-rest")).isEmpty();
        assertThat(reader.send(HttpMethod.POST, END).getStatusCode()).isEqualTo(403);
        assertThat(admin.send(HttpMethod.GET, END).getStatusCode()).isEqualTo(404);

        HtmlPage after = rule.submit(
                rule.createWebClient().login("admin").goTo("computer/a1/").getFormByName("endRest"));
        farm.settle();

        assertThat(after.getUrl().getPath()).endsWith("/computer/a1/");
        assertThat(after.getElementById("fl-rest")).isNull();
        assertThat(farm.running()).containsEntry("next", "a1");
    }

    private void failQuickly(String... jobs) throws Exception {
        for (String job : List.of(jobs)) {
            farm.freestyle(job, "", "");
            farm.advance(1);
            farm.fail(job);
        }
    }
}
