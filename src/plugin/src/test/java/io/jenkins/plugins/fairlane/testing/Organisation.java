package io.jenkins.plugins.fairlane.testing;

import hudson.model.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import jenkins.branch.OrganizationFolder;
import jenkins.scm.api.mixin.ChangeRequestCheckoutStrategy;
import jenkins.scm.impl.mock.MockSCMController;
import jenkins.scm.impl.mock.MockSCMDiscoverBranches;
import jenkins.scm.impl.mock.MockSCMDiscoverChangeRequests;
import jenkins.scm.impl.mock.MockSCMNavigator;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;

/** The organisation folder acme, on scm-api's mock SCM. It outlives a restart of Jenkins in this JVM. */
public final class Organisation implements AutoCloseable {
    /** A step that stops at a gate named like "app/CR-1#2". */
    public static final String GATE = "gate(\"${env.JOB_NAME.substring(5)}#${env.BUILD_NUMBER}\")";

    private final MockSCMController scm = MockSCMController.create();
    private int commits;

    /** A repository whose master has this Jenkinsfile. */
    public Organisation repository(String name, String jenkinsfile) throws IOException {
        scm.createRepository(name);
        scm.setPrimaryBranch(name, "master");
        scm.addFile(name, "master", "add", "Jenkinsfile", jenkinsfile.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    /** They are named CR-1, CR-2 and so on, and are built as merged with master. */
    public Organisation pullRequests(String repository, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            scm.openChangeRequest(repository, "master");
        }
        return this;
    }

    /** Scans the organisation, and so builds whatever is new. */
    public void scan(TestFarm farm) throws Exception {
        OrganizationFolder folder = farm.job(OrganizationFolder.class, "acme");
        if (folder.getNavigators().isEmpty()) {
            folder.getNavigators()
                    .add(new MockSCMNavigator(
                            scm,
                            new MockSCMDiscoverBranches(),
                            new MockSCMDiscoverChangeRequests(ChangeRequestCheckoutStrategy.MERGE)));
        }
        folder.scheduleBuild2(0).getFuture().get();
        farm.settle();
    }

    /** @param head a branch, or "change-request/1" */
    public void push(TestFarm farm, String repository, String head) throws Exception {
        scm.addFile(repository, head, "change", "file", ("commit " + ++commits).getBytes(StandardCharsets.UTF_8));
        scan(farm, repository);
    }

    public void scan(TestFarm farm, String repository) throws Exception {
        farm.job(WorkflowMultiBranchProject.class, "acme/" + repository)
                .scheduleBuild2(0)
                .getFuture()
                .get();
        farm.settle();
    }

    public static WorkflowRun build(String name) {
        return (WorkflowRun) Run.fromExternalizableId("acme/" + name);
    }

    @Override
    public void close() {
        scm.close();
    }
}
