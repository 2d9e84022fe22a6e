package io.jenkins.plugins.fairlane.recording;

import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;

/** Finds past builds without making Jenkins load one: those that it is running in its memory, and the rest on disk. */
final class PastBuilds {
    private final List<Run<?, ?>> running = new ArrayList<>(BuildFile.running());

    /** Only once Pipeline has loaded the builds that it resumes. */
    PastBuilds() throws IOException {
        for (FlowExecution execution : FlowExecutionList.get()) {
            if (execution.getOwner().getExecutable() instanceof Run<?, ?> run) {
                running.add(run);
            }
        }
    }

    /** Empty if there is no such build. */
    Optional<PastBuild> read(Job<?, ?> job, int number) throws IOException {
        for (Run<?, ?> run : running) {
            if (run.getNumber() == number && run.getParent().getFullName().equals(job.getFullName())) {
                return Optional.of(PastBuild.ofRunning(run));
            }
        }
        return BuildFile.read(job, number).map(PastBuild::of);
    }
}
