package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.XmlFile;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.Saveable;
import hudson.model.listeners.SaveableListener;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.SleepBuilder;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** Only a Jenkins in a JVM of its own closes the plugin's class loader when it stops. */
class EarlyStopTest {
    @RegisterExtension
    private final RealJenkinsExtension controller =
            SeparateJenkins.verifyingWithOnly().javaOptions("-Dhudson.model.Queue.Saver.DELAY_SECONDS=-1");

    @Test
    void shouldSaveTheQueueAndABuildThatWereNeverSavedBefore() throws Throwable {
        controller.then(EarlyStopTest::runOneAndQueueAnother);
        controller.then(EarlyStopTest::findBoth);
    }

    private static void runOneAndQueueAnother(JenkinsRule rule) throws Exception {
        FreeStyleProject running = rule.createFreeStyleProject("running");
        running.getBuildersList().add(new SleepBuilder(Long.MAX_VALUE));
        FreeStyleBuild build = running.scheduleBuild2(0).waitForStart();
        FreeStyleProject waiting = rule.createFreeStyleProject("waiting");
        waiting.setAssignedLabel(rule.jenkins.getLabel("absent"));
        waiting.scheduleBuild2(0);
        Patience.await(
                "a buildable item",
                () -> !rule.jenkins.getQueue().getBuildableItems().isEmpty());

        ExtensionList.lookup(SaveableListener.class).add(0, new SavesAfterTheQueue(build));
    }

    private static void findBoth(JenkinsRule rule) throws Exception {
        assertThat(rule.jenkins.getQueue().getItems()).singleElement().satisfies(item -> {
            assertThat(item.task.getName()).isEqualTo("waiting");
            assertThat(Ticket.of(item).state().label()).isEqualTo("absent");
        });
        Run<?, ?> build = Run.fromExternalizableId("running#1");
        assertThat(build.getAction(Ticket.class).state().assignment()).isNotNull();
    }

    /** As a build does that ends because its agent has been disconnected for the stop. */
    private static final class SavesAfterTheQueue extends SaveableListener {
        private final Run<?, ?> build;

        SavesAfterTheQueue(Run<?, ?> build) {
            this.build = build;
        }

        @Override
        public void onChange(Saveable saved, XmlFile file) {
            if (saved instanceof Queue) {
                try {
                    build.save();
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        }
    }
}
