package io.jenkins.plugins.fairlane.migration;

import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.charset.StandardCharsets;
import jenkins.branch.BranchSource;
import jenkins.scm.impl.mock.MockSCMController;
import jenkins.scm.impl.mock.MockSCMDiscoverBranches;
import jenkins.scm.impl.mock.MockSCMDiscoverChangeRequests;
import jenkins.scm.impl.mock.MockSCMSource;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;

/** A multibranch project with the branches master and feature, each built once. A build without a GATE only sets its properties. */
final class Project implements AutoCloseable {
    private static final String REPOSITORY = "app";

    private final MockSCMController scm = MockSCMController.create();
    private final TestFarm farm;
    private final WorkflowMultiBranchProject project;

    /** @param ofMaster Groovy for each further property, with a comma after it; likewise ofFeature */
    Project(TestFarm farm, String name, String ofMaster, String ofFeature, String steps) throws Exception {
        this.farm = farm;
        scm.createRepository(REPOSITORY);
        scm.setPrimaryBranch(REPOSITORY, "master");
        commit("master", ofMaster, steps);
        scm.cloneBranch(REPOSITORY, "master", "feature");
        commit("feature", ofFeature, steps);
        project = farm.job(WorkflowMultiBranchProject.class, name);
        project.getSourcesList()
                .add(new BranchSource(new MockSCMSource(
                        scm, REPOSITORY, new MockSCMDiscoverBranches(), new MockSCMDiscoverChangeRequests())));
        scan();
    }

    /** It is named CR-1, and has master's Jenkinsfile. */
    void openPullRequest() throws Exception {
        scm.openChangeRequest(REPOSITORY, "master");
        scan();
    }

    @Override
    public void close() {
        scm.close();
    }

    private void scan() throws Exception {
        project.scheduleBuild2(0).getFuture().get();
        farm.settle();
    }

    private void commit(String branch, String properties, String steps) throws Exception {
        String script = """
                properties([%s parameters([string(name: 'GATE'), string(name: 'LEVEL')])])
                if (params.GATE) { %s }
                """.formatted(properties, steps);
        scm.addFile(REPOSITORY, branch, "add", "Jenkinsfile", script.getBytes(StandardCharsets.UTF_8));
    }
}
