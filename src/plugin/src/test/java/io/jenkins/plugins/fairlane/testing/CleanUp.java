package io.jenkins.plugins.fairlane.testing;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Node;
import hudson.model.TopLevelItem;
import hudson.model.User;
import hudson.model.View;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty;
import hudson.security.AuthorizationStrategy;
import hudson.security.SecurityRealm;
import io.jenkins.plugins.fairlane.controller.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.security.QueueItemAuthenticatorConfiguration;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;
import org.jenkinsci.plugins.workflow.libs.GlobalLibraries;
import org.jenkinsci.plugins.workflow.libs.GlobalUntrustedLibraries;
import org.jvnet.hudson.test.JenkinsRule;

/** Takes out of Jenkins what a test has put in, as an administrator would. */
final class CleanUp {
    private static final int BUILT_IN_EXECUTORS = 2;
    private static final int QUIET_PERIOD = 5;

    private CleanUp() {}

    static void of(JenkinsRule rule) throws Exception {
        Jenkins jenkins = rule.jenkins;
        Problems.setOnEntry(hook -> {});
        // An open page would go on polling.
        List<?> browsers = (List<?>) Fields.read(JenkinsRule.class, "clients", rule);
        browsers.forEach(browser -> ((JenkinsRule.WebClient) browser).close());
        browsers.clear();

        jenkins.clouds.clear();
        Patience.await("builds to be aborted", () -> abortBuilds(jenkins));
        deleteItemsAndAgents(jenkins);
        restoreSecurity(jenkins);
        restoreSettings(jenkins);

        assertThat(jenkins.getQueue().getItems()).as("items left in the queue").isEmpty();
        assertThat(jenkins.getAllItems()).as("jobs left").isEmpty();
        Patience.await("agents to be gone", () -> {
            // Two deletions at once can leave a computer without a node, until Jenkins next goes through them.
            jenkins.setNodes(List.of());
            return jenkins.getComputers().length == 1;
        });
        Patience.await(
                "Pipelines to be gone",
                () -> !FlowExecutionList.get().iterator().hasNext());
    }

    /** Returns whether there were none. */
    private static boolean abortBuilds(Jenkins jenkins) {
        boolean queued = !jenkins.getQueue().isEmpty();
        jenkins.getQueue().clear();
        List<Executor> busy = Stream.of(jenkins.getComputers())
                .flatMap(computer -> computer.getAllExecutors().stream())
                .filter(Executor::isBusy)
                .toList();
        busy.forEach(Executor::interrupt);
        Gates.agents().keySet().forEach(gate -> Gates.openIfClosed(gate, false));
        return !queued && busy.isEmpty();
    }

    private static void deleteItemsAndAgents(Jenkins jenkins) throws Exception {
        for (Node agent : jenkins.getNodes()) {
            Computer computer = agent.toComputer();
            if (computer != null && computer.getChannel() != null) {
                computer.disconnect(null).get();
            }
            jenkins.removeNode(agent);
        }
        for (TopLevelItem item : jenkins.getItems()) {
            item.delete();
        }
        for (View view : jenkins.getViews()) {
            if (!view.isDefault()) {
                jenkins.deleteView(view);
            }
        }
        jenkins.getQueue().clearLeftItems();
    }

    private static void restoreSecurity(Jenkins jenkins) throws IOException {
        if (jenkins.isUseSecurity()) {
            jenkins.setAuthorizationStrategy(AuthorizationStrategy.UNSECURED);
            jenkins.setSecurityRealm(SecurityRealm.NO_AUTHENTICATION);
        }
        QueueItemAuthenticatorConfiguration.get().getAuthenticators().clear();
        for (User user : User.getAll()) {
            user.delete();
        }
    }

    private static void restoreSettings(Jenkins jenkins) throws IOException {
        jenkins.doCancelQuietDown();
        jenkins.setQuietPeriod(QUIET_PERIOD);
        jenkins.setSystemMessage(null);
        jenkins.setMode(Node.Mode.NORMAL);
        jenkins.setLabelString("");
        jenkins.setNumExecutors(BUILT_IN_EXECUTORS);
        jenkins.getNodeProperties().clear();
        GlobalLibraries.get().setLibraries(List.of());
        GlobalUntrustedLibraries.get().setLibraries(List.of());
        ThrottleJobProperty.fetchDescriptor().setCategories(List.of());
        LockableResourcesManager locks = LockableResourcesManager.get();
        locks.removeResources(new ArrayList<>(locks.getResources()));
    }
}
