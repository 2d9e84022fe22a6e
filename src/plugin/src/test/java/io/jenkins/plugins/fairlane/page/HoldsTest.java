package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.cli.CLICommandInvoker;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Items;
import hudson.model.Node;
import hudson.model.TimeZoneProperty;
import hudson.model.User;
import hudson.model.listeners.ItemListener;
import hudson.slaves.DumbSlave;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.fairlane.cloud.MockCloud;
import io.jenkins.plugins.fairlane.cloud.OneShotAgent;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.plan.HoldReason;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.hold.HoldStore;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebResponse;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoldsTest extends SecuredFarm {

    @Test
    void shouldPauseATeamWhateverItsBuildsAskForUntilTheEnd() throws Exception {
        farm.agents(1, 4, "");
        WorkflowRun run = farm.pipeline(
                "web/app", "gate 'before'; withFairlane(priority: 1, maxWaitSeconds: 60) { node { gate 'block' } }");
        assertThat(cli(
                                "admin",
                                "pause",
                                "team",
                                "web",
                                "--until",
                                "2027-01-15 10:00 Europe/Berlin",
                                "--reason",
                                "runaway\nloop")
                        .stdout())
                .startsWith("Hold 1: Pause of team web until ");
        farm.finish("before");
        farm.freestyle("web/free", "", "priority: 1");
        farm.pipelineJob("web/new", "gate 'new'").scheduleBuild2(0);
        farm.freestyle("other", "", "");

        String why = "waits because admin has paused its team until 2027-01-15 10:00 Europe/Berlin (runaway loop)";
        assertThat(List.of("web/app", "web/free", "web/new"))
                .allSatisfy(job -> assertThat(farm.why(job)).contains(why));
        assertThat(said(run)).anyMatch(line -> line.contains(why) && line.contains("Expected to start in about 1 hr"));
        assertThat(admin.reads("#fl-holds")).singleElement().asString().contains("Pause of team web", "in force");
        assertThat(admin.api().get("stalls")).isEmpty();
        String id = admin.api().at("/queue/0/id").asText();
        assertThat(cli("admin", "run-next", id).returnCode()).isZero();
        farm.settle();
        StatusUpdater.get().refresh();
        assertThat(cli("admin", "queue").stdout().lines())
                .hasSize(4)
                .anyMatch(line ->
                        line.startsWith("1\t" + id + "\t") && line.contains("\tnext\tweb\t") && line.contains(why));

        jenkins.getItemByFullName("web", Folder.class).renameTo("www");
        Items.move(jenkins.getItemByFullName("www/free", FreeStyleProject.class), jenkins);
        farm.advance(3599);
        farm.periodicPass();
        assertThat(farm.running()).containsOnlyKeys("other");
        farm.advance(1);
        assertThat(farm.running()).containsOnlyKeys("other", "block", "web/free", "new");
        assertThat(admin.reads("#fl-holds")).isEmpty();
    }

    @Test
    void shouldFailNoPausedTaskInAPassThatComesWhileItsFolderIsRenamed() throws Exception {
        farm.agents(1, 1, "").freestyle("other", "", "");
        farm.pipeline("web/app", "withFairlane(maxWaitSeconds: 60) { node { } }");
        place("team", "web", "1h");
        farm.advance(600);
        List<Obstacle> meanwhile = new ArrayList<>();
        ItemListener passing = new ItemListener() {
            @Override
            public void onLocationChanged(Item item, String from, String to) {
                jenkins.getQueue().maintain();
                farm.report().plan().verdicts().forEach(verdict -> meanwhile.add(verdict.obstacle()));
            }
        };

        ItemListener.all().add(passing);
        try {
            jenkins.getItemByFullName("web", Folder.class).renameTo("www");
        } finally {
            ItemListener.all().remove(passing);
        }

        farm.settle();
        assertThat(meanwhile)
                .as("after the folder, and after its job")
                .containsExactly(Obstacle.ON_HOLD, Obstacle.ON_HOLD);
        assertThat(farm.reason("www/app")).contains("has paused its team");
    }

    @ParameterizedTest
    @ValueSource(strings = {"enforce", "observe", "mixed", "failing"})
    void shouldBindWithOrWithoutAPlanAndLetRunningBlocksEnd(String mode) throws Exception {
        farm.policy(
                switch (mode) {
                    case "observe" -> "mode: observe";
                    case "mixed" -> "pools: [{name: macs, labels: mac, mode: observe}]";
                    default -> "mode: enforce";
                });
        farm.agent("linux", 6, "");
        farm.agent("mac-1", 3, "mac");
        farm.pipeline("web/app", """
                node('linux') { gate 'outer'; parallel a: { node('linux') { gate 'in-a' } }, b: { node('linux') { gate 'in-b' } } }
                node('linux') { gate 'later' }""");
        farm.pipeline("ios", "node('mac') { gate 'ios'; node('mac') { gate 'ios-inner' } }");
        farm.pipeline(
                "caller",
                "node('linux') { gate 'caller'; parallel a: { build 'web/called' }, b: { node('mac') { gate 'around' } } }");
        farm.freestyleJob("web/called", "linux", "");
        place("job", "web", "1h");
        place("label", "mac", "1h");
        Problems.setOnEntry(hook -> {
            if (hook == Hook.SORTER && "failing".equals(mode)) {
                throw new IllegalStateException("broken");
            }
        });
        farm.finish("outer");
        farm.finish("ios");
        farm.finish("caller");
        farm.block("negated", "!linux", "");
        farm.block("named", "mac-1", "");
        farm.periodicPass();

        assertThat(farm.running()).hasSize(2).containsKey("ios-inner");
        assertThat(farm.running("in-")).isOne();
        assertThat(farm.why("web/called")).contains("admin has paused its job");
        assertThat(farm.why("negated")).contains("admin has paused agents that could take it");
        farm.finishAll();
        farm.periodicPass();
        farm.finishAll();
        assertThat(farm.started()).containsExactlyInAnyOrder("outer", "ios", "caller", "in-a", "in-b", "ios-inner");

        Problems.setOnEntry(hook -> {});
        if ("failing".equals(mode)) {
            assertThat(clearMonitor()).contains("broken");
        }
        assertThat(admin.send(HttpMethod.POST, "holds/lift?id=1").getStatusCode())
                .isEqualTo(204);
        assertThat(cli("admin", "lift", "2").stdout()).contains("lifted by admin");
        farm.settle();
        assertThat(farm.running()).containsKey("around");
        // Left to itself, Jenkins makes one start for each agent in a pass.
        farm.periodicPass();
        farm.periodicPass();
        assertThat(farm.running()).containsOnlyKeys("later", "web/called", "around", "negated", "named");
    }

    @Test
    void shouldDrainAgentsForAPeriodAndSaySoOnTheirPages() throws Exception {
        DumbSlave mac = farm.agent("mac-1", 2, "mac");
        farm.agent("linux", 1, "");
        assertThat(cli("admin", "drain", "mac-1", "--from", "9:00 UTC", "--until", "2h", "--reason", "<b>Xcode</b>")
                        .stdout())
                .contains("Drain of mac-1 from ", "(planned)");
        farm.freestyle("quick", "mac", "estimate: 600");
        farm.block("slow", "mac", "estimate: 7200, maxWaitSeconds: 60");

        assertThat(farm.why("slow"))
                .contains(
                        "before admin drains agents that could take it, from 2027-01-15 09:00 UTC until 2027-01-15 11:00 UTC");
        assertThat(reader.readsAt("computer/mac-1/", ".fl-hold"))
                .singleElement()
                .asString()
                .contains("Drain of mac-1", "by admin", "<b>Xcode</b>");
        assertThat(reader.readsAt("computer/linux/", ".fl-hold")).isEmpty();
        assertThat(reader.readsAt("fairlane/holds/", ".fl-hold"))
                .singleElement()
                .asString()
                .contains("<b>Xcode</b>")
                .doesNotContain("Lift");
        farm.finish("quick");
        DumbSlave renamed = new DumbSlave("mac-one", mac.getRemoteFS(), new InProcessLauncher());
        renamed.setLabelString("mac");
        renamed.setRetentionStrategy(RetentionStrategy.NOOP);
        jenkins.getNodesObject().replaceNode(mac, renamed);
        renamed.toComputer().connect(false).get();
        farm.advance(3600);
        assertThat(farm.why("slow")).contains("admin is draining agents");
        farm.advance(7200);
        assertThat(farm.running()).isEqualTo(Map.of("slow", "mac-one"));
    }

    @Test
    void shouldAskNoCloudForAnAgentInVain() throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        TestCloud pods = new TestCloud("k8s", "pod");
        jenkins.clouds.addAll(List.of(pods, new MockCloud("machines", "machine")));
        farm.pipeline(
                "web/app",
                "gate 'before'; parallel a: { node('pod') { gate 'pod' } }, b: { node('machine') { gate 'machine' } }");
        place("team", "web", "1h");
        farm.finish("before");
        assertThat(farm.report().plan().waits())
                .hasSize(2)
                .allMatch(wait -> wait.reason().wording().contains("has paused its team"));
        assertThat(demandForMachines()).isZero();
        assertThat(pods.orders()).isEmpty();

        place("label", "pod", "90m");
        place("label", "pod, machine", "2h");
        farm.advance(3600);
        assertThat(farm.report().plan().waits())
                .hasSize(2)
                .allMatch(wait -> wait.reason().wording().contains("has paused agents"))
                .as("each is told of the hold that ends last")
                .allMatch(wait -> wait.reason()
                        .equals(new HoldReason(HoldStore.get().all().get(2), true)));
        assertThat(demandForMachines()).isZero();
        assertThat(pods.orders()).isEmpty();
        farm.advance(3600);
        assertThat(farm.running()).containsKey("pod");
        assertThat(demandForMachines()).isOne();
    }

    @Test
    void shouldRefuseClearlyWhatItCannotHold() throws Exception {
        farm.agents(1, 1, "linux").freestyleJob("web/app", "", "");
        Map<String, String> refusals = Map.of(
                "kind=team&name=wbe&until=1h&reason=x", "There is no team named 'wbe'",
                "kind=job&name=app&until=1h&reason=x", "There is no job or folder named 'app'",
                "kind=label&name=mac&until=1h&reason=x", "There is no label named 'mac'",
                "kind=agents&name=a1,a2&until=1h&reason=x", "There is no agent or label named 'a2'",
                "kind=team&name=web&until=2020-01-01T10:00Z&reason=x", "which has passed",
                "kind=team&name=web&from=2h&until=08:30+UTC+x&reason=x", "until must be a time such as",
                "kind=team&name=web&from=2d&until=2027-01-16T10:00Z&reason=x", "is not after the beginning",
                "kind=team&name=web&until=2072-01-15&reason=x", "more than a year away",
                "kind=team&name=web&until=1h", "reason is missing",
                "", "kind is missing");
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            WebResponse response = admin.send(HttpMethod.POST, "holds/place?" + refusal.getKey());
            assertThat(response.getStatusCode()).as(refusal.getKey()).isEqualTo(400);
            assertThat(response.getContentAsString()).contains(refusal.getValue());
        }
        String sound = "?kind=team&name=web&until=1h&reason=x";
        for (String route : List.of("holds/place", "holds/submit", "holds/lift")) {
            assertThat(admin.send(HttpMethod.GET, route + sound).getStatusCode())
                    .isEqualTo(405);
            assertThat(reader.send(HttpMethod.POST, route + sound).getStatusCode())
                    .isEqualTo(403);
        }
        assertThat(cli("operator", "pause", "label", "linux", "--until", "1h", "--reason", "x")
                        .returnCode())
                .isEqualTo(6);
        assertThat(cli("admin", "lift", "9").returnCode()).isEqualTo(3);
        assertThat(HoldStore.get().all()).isEmpty();

        place("team", "web", "1h");
        farm.policy("mode: off").freestyle("web/app", "", "");
        assertThat(farm.running()).containsOnlyKeys("web/app");
        assertThat(admin.reads("#fl-holds")).singleElement().asString().contains("not in force while Fairlane is off");
        CLICommandInvoker.Result off = cli("admin", "drain", "a1", "--until", "1h", "--reason", "x");
        assertThat(off.returnCode()).isEqualTo(4);
        assertThat(off.stderr()).contains("mode is off");
    }

    @Test
    void shouldTellAReaderOfOneFolderOfNoOtherJob() throws Exception {
        farm.policy("teams: [{name: red, jobs: 'vault/secret-b'}]").agents(1, 1, "");
        for (String job : List.of("busy", "web/app", "secret/a", "vault/secret-b")) {
            farm.freestyle(job, "", "");
        }
        grants.grant(Item.READ)
                .onFolders(jenkins.getItemByFullName("web", Folder.class))
                .to("reader", "keeper");
        grants.grant(Jenkins.READ, RunNext.HOLD).onRoot().to("keeper");
        place("job", "secret/a", "1h");
        place("team", "secret", "1h");
        cli("admin", "pause", "team", "red", "--until", "1h", "--reason", "vault/secret-b loops");
        assertThat(cli("keeper", "pause", "folder", "web", "--until", "1h", "--reason", "ours")
                        .returnCode())
                .isZero();
        farm.settle();
        StatusUpdater.get().refresh();

        assertThat(List.of(
                        reader.get(""),
                        reader.get("holds/"),
                        reader.get("holds/api/json"),
                        reader.get("api/json"),
                        cli("reader", "holds", "--all").stdout(),
                        cli("reader", "queue").stdout()))
                .allSatisfy(shown -> assertThat(shown).contains("ours").doesNotContain("secret"));
        assertThat(cli("admin", "holds").stdout().lines()).hasSize(5);
        assertThat(cli("keeper", "lift", "1").stderr())
                .isEqualTo(cli("keeper", "lift", "9").stderr());
        assertThat(cli("keeper", "pause", "job", "secret/a", "--until", "1h", "--reason", "x")
                        .stderr())
                .contains("There is no job or folder");
        assertThat(cli("reader", "run-next", admin.api().at("/blocked/0/id").asText())
                        .returnCode())
                .isEqualTo(6);
    }

    @Test
    void shouldReadAndShowTimesInEachUsersOwnZone() throws Exception {
        farm.agents(1, 1, "");
        User.getById("admin", true).addProperty(new TimeZoneProperty("Pacific/Honolulu"));
        User.getById("reader", true).addProperty(new TimeZoneProperty("Asia/Tokyo"));

        // In Honolulu it is still 14 January.
        assertThat(cli("admin", "drain", "a1", "--until", "tomorrow 6:00", "--reason", "x")
                        .stdout())
                .contains("until 2027-01-15 06:00 Pacific/Honolulu");
        assertThat(place("agents", "a1", "23:00"))
                .contains("\"until\":" + Instant.parse("2027-01-15T09:00:00Z").toEpochMilli());
        assertThat(reader.get("holds/"))
                .contains("until 2027-01-16 01:00 Asia/Tokyo", "until 2027-01-15 18:00 Asia/Tokyo");
    }

    private int demandForMachines() {
        return jenkins.getQueue().countBuildableItemsFor(jenkins.getLabel("machine"));
    }
}
