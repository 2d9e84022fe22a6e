package io.jenkins.plugins.fairlane.benchmark;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.BulkChange;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;

/** Twenty teams' jobs, and the policy that gives them their priorities, loads and estimates by name. */
final class Jobs {
    static final int TEAMS = 20;
    static final int MOST_LOAD = 10;
    static final int MAX_LOAD = Agents.EXECUTORS * MOST_LOAD;

    private static final int PRIORITIES = 5;

    private final List<Folder> folders = new ArrayList<>();

    Jobs() throws IOException {
        List<Object> teams = new ArrayList<>();
        for (int team = 0; team < TEAMS; team++) {
            String name = "team-" + team;
            folders.add(Jenkins.get().createProject(Folder.class, name));
            teams.add(Map.of("name", name, "jobs", name + "/**", "weight", 1 + team % 3));
        }
        List<Object> rules = new ArrayList<>();
        for (int load = 1; load <= MOST_LOAD; load++) {
            rules.add(Map.of(
                    "jobs", "*/load-" + load + "-*",
                    "load", load,
                    "priority", 1 + load % PRIORITIES,
                    "estimate", 600 + 300 * (load % 4)));
        }
        rules.add(Map.of("jobs", "*/heavy", "load", MAX_LOAD / 2, "estimate", 3600));
        List<?> pools = Stream.of("linux", "windows")
                .map(label -> Map.of("name", label + "-pool", "labels", label, "maxLoad", MAX_LOAD))
                .toList();
        FairlaneSettings.get()
                .apply(Map.of(
                        "mode", "enforce", "backfill", "reserve", "teams", teams, "rules", rules, "pools", pools));
    }

    /** Jobs that take turns through the teams, and then through the loads. */
    List<FreeStyleProject> ordinary(int count) throws IOException {
        List<FreeStyleProject> jobs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            jobs.add(freestyle(folders.get(i % TEAMS), name(i)));
        }
        return jobs;
    }

    /** One job for each team, of which two tasks bring an agent to its maxLoad. */
    List<FreeStyleProject> heavy() throws IOException {
        List<FreeStyleProject> jobs = new ArrayList<>();
        for (Folder folder : folders) {
            jobs.add(freestyle(folder, "heavy"));
        }
        return jobs;
    }

    List<WorkflowJob> pipelines(int count, String script) throws Exception {
        List<WorkflowJob> jobs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Folder folder = folders.get(i % TEAMS);
            String name = name(i) + "-pipeline";
            WorkflowJob job = folder.getItem(name) instanceof WorkflowJob known
                    ? known
                    : folder.createProject(WorkflowJob.class, name);
            job.setDefinition(new CpsFlowDefinition(script, true));
            jobs.add(job);
        }
        return jobs;
    }

    private static String name(int number) {
        return "load-" + (1 + (number + number / TEAMS) % MOST_LOAD) + "-service-" + number;
    }

    /** Not saved, as there are thousands and none of them ever has a build. */
    private static FreeStyleProject freestyle(Folder folder, String name) throws IOException {
        if (folder.getItem(name) instanceof FreeStyleProject known) {
            return known;
        }
        FreeStyleProject job = new FreeStyleProject(folder, name);
        try (BulkChange unsaved = new BulkChange(job)) {
            job.onCreatedFromScratch();
            job.setAssignedLabel(Jenkins.get().getLabel("any"));
            unsaved.abort();
        }
        return folder.add(job, name);
    }
}
