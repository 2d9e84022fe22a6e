package io.jenkins.plugins.fairlane.soak;

import hudson.EnvVars;
import hudson.Extension;
import hudson.matrix.MatrixBuild;
import hudson.matrix.MatrixProject;
import hudson.matrix.MatrixRun;
import hudson.model.EnvironmentContributor;
import hudson.model.Run;
import hudson.model.TaskListener;
import java.util.List;
import java.util.Optional;
import jenkins.model.Jenkins;

/** A matrix build looks after its configurations once a second of real time, so Jenkins seems at rest meanwhile. */
final class MatrixBuilds {
    private MatrixBuilds() {}

    static List<MatrixBuild> running() {
        return Jenkins.get().getAllItems(MatrixProject.class).stream()
                .map(MatrixProject::getLastBuild)
                .filter(build -> build != null && build.isLogUpdated())
                .toList();
    }

    static boolean anyQueued() {
        return Jenkins.get().getAllItems(MatrixProject.class).stream().anyMatch(MatrixProject::isInQueue);
    }

    /** Waits until each has ended, or has a configuration to wait for. Returns whether that took a wait. */
    static boolean catchUp() throws InterruptedException {
        boolean waited = false;
        while (running().stream()
                .anyMatch(build -> build.getParent().getActiveConfigurations().stream()
                        .noneMatch(configuration -> configuration.isInQueue() || configuration.isBuilding()))) {
            waited = true;
            Thread.sleep(50);
        }
        return waited;
    }

    /** A configuration that is queued during a reload loses its parameters, in stock Jenkins too, and its gate its name. */
    @Extension
    public static final class Names extends EnvironmentContributor {
        @Override
        @SuppressWarnings("rawtypes")
        public void buildEnvironmentFor(Run run, EnvVars variables, TaskListener listener) {
            if (run instanceof MatrixRun configuration && configuration.getParentBuild() != null) {
                Optional.ofNullable(configuration
                                .getParentBuild()
                                .getBuildVariables()
                                .get(Recipe.ID))
                        .ifPresent(id -> variables.put(Recipe.ID, id));
            }
        }
    }
}
