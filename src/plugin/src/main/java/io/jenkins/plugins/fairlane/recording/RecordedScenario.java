package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.View;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.report.record.Reconstruction;
import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import io.jenkins.plugins.fairlane.report.record.RecordedAgent;
import io.jenkins.plugins.fairlane.report.record.RecordedCloud;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.Views;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerResponse2;

/** The record and the policy in force, as a scenario. It names every job, so it is for administrators. */
@Restricted(NoExternalUse.class)
public final class RecordedScenario {
    /** The latest runs are held in the controller's memory. */
    private static final int MOST_RUNS = 200_000;

    private final Reconstruction reconstruction;
    private final Map<String, Object> head = new LinkedHashMap<>();
    private long older;

    private RecordedScenario(Days period, int mostRuns, Set<String> moreViews) throws IOException {
        Recording recording = read(period, Math.min(MOST_RUNS, mostRuns));
        FairlaneSettings settings = FairlaneSettings.get();
        reconstruction = new Reconstruction(recording, settings.policy().resources());
        List<String> notes = new ArrayList<>(reconstruction.notes());
        if (older > 0) {
            notes.add("Only the latest " + Numbers.count(recording.runs().size(), "run")
                    + " are taken. Earlier ones left out: " + Numbers.count(older) + ".");
        }
        notes.addAll(RecordedUsage.caveats(period));
        head.put("policy", settings.toMap());
        head.put("start", start(recording).toString());
        head.put("timeZone", ZoneId.systemDefault().getId());
        head.put("notes", notes);
        List<String> views = new ArrayList<>(settings.policy().viewNames());
        views.addAll(moreViews);
        head.put("views", views(recording, views));
        head.put("agents", reconstruction.agents());
        head.put("clouds", reconstruction.clouds());
    }

    public static void download(StaplerResponse2 response) throws IOException {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        Set<String> views =
                Jenkins.get().getViews().stream().map(View::getViewName).collect(Collectors.toSet());
        RecordedScenario scenario = new RecordedScenario(Days.ALL, MOST_RUNS, views);
        Map<String, Object> document = new LinkedHashMap<>(scenario.head);
        document.put("tasks", scenario.reconstruction.tasks().iterator());
        response.setContentType("application/json;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=fairlane-scenario.json");
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(response.getOutputStream(), document);
    }

    /**
     * The tasks that ended in a period.
     *
     * @param moreViews beside those that the policy in force names
     */
    public static Scenario of(Days period, int mostRuns, Set<String> moreViews) throws IOException {
        RecordedScenario scenario = new RecordedScenario(period, mostRuns, moreViews);
        Scenario farm = ScenarioReader.read(scenario.head);
        ScenarioReader reader = new ScenarioReader();
        List<ScenarioTask> tasks = new ArrayList<>();
        scenario.reconstruction.tasks().forEachOrdered(task -> tasks.add(reader.task(task, tasks.size() + 1)));
        return farm.with(farm.agents(), farm.clouds(), tasks).checked();
    }

    private Recording read(Days period, int mostRuns) throws IOException {
        List<RecordedAgent> agents = new ArrayList<>();
        List<RecordedCloud> clouds = new ArrayList<>();
        PriorityQueue<RecordedRun> runs = new PriorityQueue<>(Comparator.comparingDouble(RecordedRun::ended));

        Recorder.get().read(entry -> {
            Optional.ofNullable(entry.agent()).ifPresent(agents::add);
            Optional.ofNullable(entry.cloud()).ifPresent(clouds::add);
            Optional.ofNullable(entry.run())
                    .filter(run -> period.include(Days.dayOf(run.ended())))
                    .ifPresent(runs::add);
            if (runs.size() > mostRuns) {
                runs.remove();
                older++;
            }
        });
        // A line that was lost at first is written after later ones.
        agents.sort(Comparator.comparingDouble(RecordedAgent::time));
        Set<String> existing = Stream.concat(Stream.of(Jenkins.get()), Jenkins.get().getNodes().stream())
                .filter(node -> node.getNumExecutors() > 0)
                .map(AgentNames::of)
                .collect(Collectors.toSet());
        return new Recording(agents, clouds, List.copyOf(runs), existing);
    }

    /** By the wall clock as it was set at the last run, since a replay knows no steps. */
    private Instant start(Recording recording) {
        double last =
                recording.runs().stream().mapToDouble(RecordedRun::ended).max().orElse(0);
        Duration ahead = Duration.between(
                Instant.ofEpochMilli(Math.round(1000 * last)),
                SchedulerClock.get().shownAt(last));
        return reconstruction.start().plus(ahead);
    }

    private static List<Map<String, Object>> views(Recording recording, List<String> names) {
        Set<String> jobs = recording.runs().stream().map(RecordedRun::job).collect(Collectors.toSet());
        List<Map<String, Object>> views = new ArrayList<>();
        Views.jobsIn(names).forEach((name, all) -> {
            List<String> recorded = all.stream().filter(jobs::contains).sorted().toList();
            views.add(Map.of("name", name, "jobs", recorded));
        });
        return views;
    }
}
