package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.Queue;
import hudson.model.View;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.report.record.Reconstruction;
import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import io.jenkins.plugins.fairlane.report.record.RecordedLimits;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.Views;
import io.jenkins.plugins.fairlane.translation.Today;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerResponse2;

/** The record, the policy in force and what other plugins do, as a scenario. It names every job, so it is for administrators. */
@Restricted(NoExternalUse.class)
public final class RecordedScenario {
    /** The latest runs are held in the controller's memory. */
    private static final int MOST_RUNS = 200_000;

    private final Reconstruction reconstruction;
    private final Map<String, Object> head = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> incomplete = new ArrayList<>();
    private final Map<String, Set<String>> views = new TreeMap<>();

    private RecordedScenario(Days period, int mostRuns, Set<String> moreViews) throws IOException {
        RecordedPeriod read = new RecordedPeriod(period, Math.min(MOST_RUNS, mostRuns));
        notes.addAll(read.notes);
        incomplete.addAll(read.incomplete);
        Recording recording = read.recording;
        Set<String> jobs = recording.runs().stream().map(RecordedRun::job).collect(Collectors.toSet());
        FairlaneSettings settings = FairlaneSettings.get();
        List<String> viewNames = new ArrayList<>(settings.policy().viewNames());
        viewNames.addAll(moreViews);
        views.putAll(Views.jobsIn(viewNames));
        Map<String, Object> policy = settings.toMap();
        if (!settings.policy().enforced()) {
            // A first install observes without that being written.
            policy.put(PolicyKeys.MODE.name(), Keys.word(settings.policy().mode()));
        }
        head.put("policy", policy);
        notes.addAll(settings.policy().resources().notesOnReplay());
        reconstruction = new Reconstruction(
                recording,
                settings.policy().resources(),
                addOtherPlugins(jobs, settings.policy().enforcedEverywhere()));
        notes.addAll(reconstruction.notes());
        head.put("start", start(recording).toString());
        head.put("timeZone", ZoneId.systemDefault().getId());
        head.put("notes", notes);
        head.put("incomplete", incomplete);
        head.put("views", viewsOf(jobs));
        head.put("agents", reconstruction.agents());
        head.put("clouds", reconstruction.clouds());
    }

    public static void download(@Nullable String from, @Nullable String to, StaplerResponse2 response)
            throws IOException {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        Days period;
        try {
            period = Recorder.get().kept().changedTo(from, to);
        } catch (InvalidInputException refusal) {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            response.setContentType("text/plain;charset=UTF-8");
            response.getWriter().println(refusal.getMessage());
            return;
        }
        Set<String> views =
                Jenkins.get().getViews().stream().map(View::getViewName).collect(Collectors.toSet());
        RecordedScenario scenario = new RecordedScenario(period, MOST_RUNS, views);
        Map<String, Object> document = new LinkedHashMap<>(scenario.head);
        document.put("tasks", scenario.reconstruction.tasks().iterator());
        response.setContentType("application/json;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=fairlane-scenario.json");
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(response.getOutputStream(), document);
    }

    /**
     * The tasks that ended in a period. Those that wait or run count as ending now.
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

    /** As the import translates them. Once Fairlane enforces in every pool, Priority Sorter orders nothing. */
    private RecordedLimits addOtherPlugins(Set<String> jobs, boolean enforced) {
        Today today;
        try {
            today = Today.of(jobs);
        } catch (InvalidInputException unreadable) {
            incomplete.add("No row does what Priority Sorter and Throttle do: " + unreadable.getMessage());
            return RecordedLimits.NONE;
        }
        Map<String, Object> others = new LinkedHashMap<>();
        if (today.prioritySorterInUse() && !enforced) {
            others.put("order", today.settings());
        }
        if (today.throttleInUse()) {
            others.put("limits", today.throttleSettings());
        }
        if (!others.isEmpty()) {
            head.put("otherPlugins", others);
            notes.addAll(today.differences());
        }
        views.putAll(today.policy().views());
        return new RecordedLimits(
                today.throttle(),
                today.resourceByCategory(),
                job -> Jenkins.get().getItemByFullName(job) instanceof Queue.Task task && !task.isConcurrentBuild());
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

    private List<Map<String, Object>> viewsOf(Set<String> jobs) {
        List<Map<String, Object>> entries = new ArrayList<>();
        views.forEach((name, all) -> {
            List<String> recorded = all.stream().filter(jobs::contains).sorted().toList();
            entries.add(Map.of("name", name, "jobs", recorded));
        });
        return entries;
    }
}
