package io.jenkins.plugins.fairlane.page;

import static io.jenkins.plugins.fairlane.lock.Lockables.locking;
import static io.jenkins.plugins.fairlane.lock.Lockables.onBoard;
import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.lock.Lockables;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkins.plugins.lockableresources.RequiredResourcesProperty;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

/** Fairlane with Lockable Resources. */
class LocksTest extends SecuredFarm {
    @Test
    void shouldGiveAReleaseTheLockBeforeTwoNightliesAndListThemToTheirReaders() throws Exception {
        farm.policy("rules: [{jobs: 'web/**', bestPriority: low}]");
        locking(farm, "secret/holder", "normal", "'<b>rig</b>'");
        WorkflowRun nightly = locking(farm, "web/nightly1", "low", "'<b>rig</b>'");
        locking(farm, "web/nightly2", "urgent", "'<b>rig</b>'");
        WorkflowRun release = locking(farm, "secret/release", "high", "'<b>rig</b>'");
        grants.grant(Item.READ).onFolders(farm.job(Folder.class, "web")).to("reader");

        assertThat(admin.api().get("locks").findValuesAsText("job"))
                .containsExactly("secret/release", "web/nightly1", "web/nightly2");
        assertThat(admin.reads("#fl-locks li").get(0)).contains("2 (high)", "release #1", "Resource: <b>rig</b>");
        assertThat(reader.api().get("locks").findValuesAsText("position")).containsExactly("2", "3");
        assertThat(reader.api().at("/locks/1/priority").asInt()).isEqualTo(4);
        assertThat(reader.get("api/json") + reader.get("")).contains("nightly2").doesNotContain("secret");
        assertThat(admin.get("api/json?search=nightly2&tree=locks[position]"))
                .contains("\"position\":3")
                .doesNotContain("\"position\":2");
        assertThat(said(release))
                .containsExactly("[Fairlane] moves up in the queue for its lock, by priority 2 (high)");
        assertThat(said(nightly)).isEmpty();

        farm.finishAll();
        assertThat(farm.started()).containsExactly("secret/holder", "secret/release", "web/nightly1", "web/nightly2");
        assertThat(admin.api().get("locks")).isEmpty();
    }

    @Test
    void shouldLeaveStepsThatSetAnOrderWhereLockableResourcesPutsThem() throws Exception {
        Lockables.addBoards(1);
        locking(farm, "holder", "normal", "'arm-1'");
        locking(farm, "minus", "urgent", "resource: 'arm-1', priority: -1");
        locking(farm, "nightly", "background", "label: 'arm'");
        locking(farm, "one", "background", "resource: 'arm-1', priority: 1");
        locking(farm, "two", "background", "resource: 'arm-1', priority: 2");
        locking(farm, "newest", "background", "resource: 'arm-1', inversePrecedence: true");
        locking(farm, "release", "urgent", "'arm-1'");
        locking(farm, "aborted", "urgent", "'arm-1'").doStop();
        farm.periodicPass();

        assertThat(admin.api().get("locks").findValuesAsText("lockPriority"))
                .containsExactly("0", "2", "1", "0", "0", "-1");
        farm.finishAll();
        assertThat(farm.started()).containsExactly("holder", "newest", "two", "one", "release", "nightly", "minus");
    }

    @Test
    void shouldKeepAJobsBuildsAndAnAdministratorsOrderAndOnlyListWhileItObserves() throws Exception {
        locking(farm, "holder", "normal", "'rig'");
        farm.pipeline("deploy", "lock('rig') { gate 'older' }");
        farm.pipeline("deploy", "@Priority('urgent') _\nlock('rig') { gate 'newer' }");
        locking(farm, "nightly", "low", "'rig'");
        LockableResourcesManager locks = LockableResourcesManager.get();
        locks.changeQueueOrder(locks.getCurrentQueuedContext().get(2).getId(), 1);
        locking(farm, "last", "low", "'rig'");
        farm.policy("mode: observe");
        locking(farm, "observed", "urgent", "'rig'");

        assertThat(admin.api().get("locks")).hasSize(5);
        farm.finishAll();
        assertThat(farm.started()).containsExactly("holder", "older", "nightly", "newer", "last", "observed");
    }

    @Test
    void shouldFollowBoardsAndLetABuildWaitWithoutAnExecutor() throws Exception {
        farm.policy(Lockables.BOARDS).agents(1, 4, "");
        WorkflowRun first = onBoard(farm, "web/first", "");
        assertThat(farm.why("web/first")).contains("waits for resource board: no lockable resource has the label arm");
        Fleet fleet = farm.report().snapshot().fleet();

        synchronized (LockableResourcesManager.syncResources) {
            Lockables.addBoards(2);
            Lockables.reserve("arm-1");
            Lockables.reserve("arm-2");
        }
        locking(farm, "secret", "normal", "'arm-2'");
        Lockables.unreserve("arm-2");
        farm.periodicPass();
        grants.grant(Item.READ).onFolders(farm.job(Folder.class, "web")).to("reader");
        assertThat(farm.report().snapshot().running()).isEmpty();
        assertThat(reader.api().at("/queue/0/reason").asText()).contains("has 2 of its 2 reserved or locked elsewhere");
        assertThat(reader.api().get("stalls")).isEmpty();
        assertThat(reader.get("api/json") + reader.get("") + said(first)).doesNotContain("secret", "technician");

        onBoard(farm, "nightly", "priority: 'low'");
        onBoard(farm, "release", "priority: 'high'");
        farm.finish("secret");
        assertThat(farm.running()).containsOnlyKeys("release on arm-2");
        Lockables.unreserve("arm-1");
        farm.periodicPass();
        assertThat(farm.running()).containsOnlyKeys("release on arm-2", "web/first on arm-1");
        assertThat(farm.report().snapshot().running()).hasSize(2);
        assertThat(admin.reads("#fl-resources .fl-agent").get(0)).contains("2 of 2 in use 1 waiting");
        assertThat(farm.report().snapshot().fleet()).isSameAs(fleet);

        farm.finish("release on arm-2");
        assertThat(farm.running()).containsOnlyKeys("nightly on arm-2", "web/first on arm-1");
        assertThat(admin.get("scenario")).contains("the resource board has no limit unless it is given a total");
    }

    @Test
    void shouldCountAFreestyleHoldersBoardOnce() throws Exception {
        Lockables.addBoards(2);
        farm.policy(Lockables.BOARDS).agents(1, 4, "");
        FreeStyleProject flash = farm.freestyleJob("flash", "", "resources: board");
        flash.addProperty(new RequiredResourcesProperty(null, "BOARD", "1", "arm", null));
        flash.scheduleBuild2(0);
        farm.settle();
        onBoard(farm, "second", "");
        onBoard(farm, "third", "");

        assertThat(farm.running()).containsOnlyKeys("flash", "second on arm-2");
        assertThat(farm.report().snapshot().running()).hasSize(2);
        farm.finish("flash");
        assertThat(farm.running()).containsOnlyKeys("second on arm-2", "third on arm-1");
    }

    @Test
    void shouldStartABlockInsideALockOnTheBoardThatItHas() throws Exception {
        Lockables.addBoards(1);
        farm.policy(Lockables.BOARDS).agents(1, 4, "");
        onBoard(farm, "first", "");
        onBoard(farm, "second", "");
        farm.pipeline("around", "lock(label: 'arm') { withFairlane(resources: 'board') { node { gate 'around' } } }");

        farm.finish("first on arm-1");
        assertThat(farm.running()).containsOnlyKeys("around");
        assertThat(farm.report().snapshot().running()).hasSize(1);
        farm.finish("around");
        assertThat(farm.running()).containsOnlyKeys("second on arm-1");
    }

    @Test
    void shouldPreemptAHolderForItsBoard() throws Exception {
        Lockables.addBoards(2);
        farm.policy("{preemption: priority, " + Lockables.BOARDS + "}").agents(1, 4, "");
        onBoard(farm, "kept", "");
        onBoard(farm, "nightly", "priority: 'low', preemptible: true");
        onBoard(farm, "release", "priority: 'urgent'");
        farm.advance(60);
        assertThat(farm.running()).containsOnlyKeys("kept on arm-1", "release on arm-2");

        farm.finish("kept on arm-1");
        assertThat(farm.running()).containsOnlyKeys("nightly on arm-1", "release on arm-2");
    }

    @Test
    void shouldOpenAStoredLabelAndKeepItThroughTheForm() throws Exception {
        Files.writeString(
                jenkins.getRootDir().toPath().resolve(FairlaneSettings.class.getName() + ".xml"),
                Stored.text("../v4/lockable-settings.xml"));
        FairlaneSettings.get().load();
        jenkins.disableSecurity();
        rule.configRoundtrip();

        assertThat(FairlaneSettings.get().policy().resources().lockableLabels()).isEqualTo(Map.of("board", "arm"));
    }

    @Test
    void shouldPlanWhileLockableResourcesHoldsItsMonitor() throws Exception {
        Lockables.addBoards(1);
        farm.policy(Lockables.BOARDS).agents(1, 2, "");
        onBoard(farm, "first", "");
        onBoard(farm, "second", "");
        locking(farm, "direct", "normal", "'arm-1'");
        Object before = farm.report();

        synchronized (LockableResourcesManager.syncResources) {
            CompletableFuture.runAsync(jenkins.getQueue()::maintain).get(1, TimeUnit.MINUTES);
        }

        assertThat(farm.report()).isNotSameAs(before);
    }
}
