package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.testing.Organisation;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The page, the API and the metrics, where teams have parents and folders hold folders. */
@ExtendWith(QuickPipelines.class)
class TreePageTest extends SecuredFarm {
    private static final String LEGEND = ".fl-chart .fl-legend span";

    @AutoClose
    private final Organisation acme = new Organisation();

    @Test
    void shouldTellRepositoriesApartButShowAReaderOnlyTheirOwn() throws Exception {
        String jenkinsfile = "node { " + Organisation.GATE + " }";
        farm.agents(1, 2, "");
        acme.repository("secret", jenkinsfile).pullRequests("secret", 3).scan(farm);
        acme.repository("web", jenkinsfile).scan(farm);
        grants.grant(Item.READ).onPaths("acme", "acme/web(/.*)?").to("reader");

        assertThat(rows(admin.api().at("/teams/0/folders"), "name", "running", "waiting", "share", "entitlement"))
                .containsExactly("acme/secret 2 2 1.0 0.5", "acme/web 0 1 0.0 0.5");
        assertThat(admin.reads("#fl-teams .fl-folder a")).containsExactly("secret", "web");
        assertThat(said(Organisation.build("web/master#1"))).last().asString().contains("team acme, folder acme/web. ");
        assertThat(metrics(admin, "folder_"))
                .containsExactly(
                        "waiting_tasks{team=\"acme\",folder=\"acme/secret\"} 2",
                        "waiting_tasks{team=\"acme\",folder=\"acme/web\"} 1",
                        "load{team=\"acme\",folder=\"acme/secret\"} 2",
                        "load{team=\"acme\",folder=\"acme/web\"} 0",
                        "entitled_load{team=\"acme\",folder=\"acme/secret\"} 1",
                        "entitled_load{team=\"acme\",folder=\"acme/web\"} 1");
        assertThat(rows(reader.api().at("/teams/0/folders"), "name")).containsExactly("acme/web");
        assertThat(rows(reader.api().get("queue"), "team", "folder")).containsExactly("acme acme/web");
        assertThat(reader.reads("#fl-queue td[data-label=Team] .fl-block")).containsExactly("web");
        assertThat(metrics(reader, "folder_")).hasSize(3).allMatch(line -> line.contains("acme/web"));
        assertThat(waiting(reader, "folder=acme/secret")).isEmpty();
        assertThat(reader.get("") + reader.get("api/json")).doesNotContain("secret");

        farm.advance(60);
        farm.finish(farm.started().get(0));
        farm.advance(30);
        farm.finishAll();

        assertThat(rows(admin.api().get("timeToResultByFolder"), "team", "folder", "builds"))
                .containsExactly("acme acme/secret 4", "acme acme/web 1");
        assertThat(admin.reads("#fl-results td:first-child")).containsExactly("All teams", "acme", "secret", "web");
        assertThat(admin.reads(LEGEND)).containsExactly("acme/secret", "acme/web", "acme/secret", "acme/web");
        assertThat(rows(reader.api().get("timeToResultByFolder"), "folder", "meanSeconds"))
                .containsExactly("acme/web 90");
        assertThat(reader.reads(LEGEND)).containsOnly("acme/web", "acme (other)");
        assertThat(reader.get("") + reader.get("api/json") + reader.get("metrics"))
                .doesNotContain("secret");
    }

    @Test
    void shouldShowTeamsUnderTheirParentsAndCountEachTaskOnceInTheMetrics() throws Exception {
        farm.policy("""
                teams:
                - {name: web, jobs: 'web/**', parent: product, weight: 3}
                - {name: app, jobs: 'app/**', parent: product}
                - {name: product, maxExecutors: 4}""");
        farm.agents(1, 4, "");
        farm.branches("app/ios/main", "app", 5, "load: 1");
        farm.branches("web/site", "web", 3, "load: 1");
        farm.freestyle("tools/lint", "nowhere", "");

        assertThat(rows(admin.api().get("teams"), "name", "parent", "running", "waiting", "entitlement"))
                .containsExactly(
                        "product null 4 4 1.0", "app product 4 1 0.25", "web product 0 3 0.75", "tools null 0 1 0.0");
        assertThat(admin.reads("#fl-teams .fl-level-1 .fl-agent-name")).containsExactly("app", "web");
        assertThat(metrics(admin, "team_load"))
                .containsExactly(
                        "{team=\"app\",parent=\"product\"} 4",
                        "{team=\"product\"} 0",
                        "{team=\"tools\"} 0",
                        "{team=\"web\",parent=\"product\"} 0");
        assertThat(metrics(admin, "wait_seconds_count"))
                .containsExactly("{team=\"app\",parent=\"product\",priority=\"3\"} 4");
        assertThat(metrics(admin, "folder_"))
                .as("a declared team's jobs are one queue")
                .isEmpty();
        assertThat(waiting(admin, "team=product"))
                .containsOnly("app null", "web null")
                .hasSize(4);
        assertThat(waiting(admin, "search=product")).hasSize(4);
        assertThat(waiting(admin, "team=app")).containsExactly("app null");
        assertThat(waiting(admin, "folder=app/ios")).containsExactly("app null");
    }

    @Test
    void shouldNameTheBusiestOfThreeHundredRepositoriesAndSumTheRest() throws Exception {
        farm.atOnce(() -> {
            for (int repository = 0; repository < 300; repository++) {
                farm.freestyleJob("acme/r" + repository + "/main", "", "").scheduleBuild2(0);
            }
            farm.freestyleJob("acme/r29/next", "", "").scheduleBuild2(0);
            farm.freestyleJob("acme/backup", "", "").scheduleBuild2(0);
        });
        grants.grant(Item.READ).onPaths("acme", "acme/r299(/.*)?").to("reader");

        assertThat(rows(admin.api().at("/teams/0/folders"), "name", "waiting"))
                .hasSize(51)
                .startsWith("acme/r29 2")
                .endsWith("(other) 251");
        assertThat(admin.reads("#fl-teams .fl-folder"))
                .hasSize(7)
                .last()
                .asString()
                .contains("(other)", "295 waiting");
        assertThat(metrics(admin, "folder_waiting_tasks"))
                .hasSize(51)
                .contains("{team=\"acme\",folder=\"(other)\"} 251");
        assertThat(metrics(admin, "waiting_tasks")).containsExactly("{team=\"acme\"} 302");
        assertThat(waiting(admin, "folder=acme/r29")).containsExactly("acme acme/r29", "acme acme/r29");
        assertThat(rows(reader.api().at("/teams/0/folders"), "name", "waiting"))
                .as("their own, however quiet, and the job that lies in acme itself")
                .containsExactly("acme/r299 1", "(other) 1");
    }

    @Test
    void shouldBoundChartsAndTimesToResultAndShowFoldersWithoutFairShareToo() throws Exception {
        farm.policy("fairShare: false").agents(1, 8, "");
        farm.atOnce(() -> {
            for (int repository = 1; repository <= 8; repository++) {
                farm.freestyleJob("acme/group/r" + repository + "/main", "", "load: " + repository)
                        .scheduleBuild2(0);
            }
        });
        farm.freestyle("acme/group/r8/main", "", "load: 8");
        farm.advance(60);
        assertThat(rows(admin.api().get("blocked"), "team", "folder")).containsExactly("acme acme/group/r8");
        assertThat(rows(admin.api().at("/teams/0/folders"), "name", "load"))
                .hasSize(8)
                .startsWith("acme/group/r8 8");
        jenkins.getQueue().clear();
        farm.finishAll();

        assertThat(admin.reads("#fl-results td:first-child"))
                .hasSize(9)
                .contains("group/r1")
                .endsWith("(other)");
        assertThat(admin.reads(LEGEND))
                .hasSize(14)
                .startsWith("acme/group/r3")
                .endsWith("acme/group/r8", "acme (other)");
    }

    private static List<String> waiting(Visitor visitor, String filter) throws Exception {
        return rows(
                new ObjectMapper().readTree(visitor.get("api/json?" + filter)).get("queue"), "team", "folder");
    }

    /** What follows that beginning of a name. */
    private static List<String> metrics(Visitor visitor, String name) throws Exception {
        String prefix = "fairlane_" + name;
        return visitor.get("metrics")
                .lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    private static List<String> rows(JsonNode list, String... keys) {
        return StreamSupport.stream(list.spliterator(), false)
                .map(row -> Stream.of(keys).map(key -> row.get(key).asText()).collect(Collectors.joining(" ")))
                .toList();
    }
}
