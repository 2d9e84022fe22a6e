package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.report.record.PeriodRuns;
import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import io.jenkins.plugins.fairlane.report.record.RecordedAgent;
import io.jenkins.plugins.fairlane.report.record.RecordedCloud;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** What the record has of some days, with the tasks that still wait or run, and what it lacks of them. */
final class RecordedPeriod {
    final Recording recording;
    final List<String> notes = new ArrayList<>();
    final List<String> incomplete = new ArrayList<>();

    RecordedPeriod(Days period, int mostRuns) throws IOException {
        List<RecordedAgent> agents = new ArrayList<>();
        List<RecordedCloud> clouds = new ArrayList<>();
        PeriodRuns runs = new PeriodRuns(period::include, Days::dayOf, mostRuns);
        Set<String> underWay = RecordedUsage.buildsUnderWay();
        Map<String, RecordedRun> unfinished = new LinkedHashMap<>();
        Recorder.get().unfinished().forEach(run -> unfinished.put(run.id(), run));
        Recorder.get().read(entry -> {
            Optional.ofNullable(entry.agent()).ifPresent(agents::add);
            Optional.ofNullable(entry.cloud()).ifPresent(clouds::add);
            RecordedRun run = entry.run();
            if (run != null) {
                runs.add(run);
                // An earlier job of the same name may have had the same id.
                unfinished.computeIfPresent(
                        run.id(),
                        (id, open) -> !run.outcome().runsAgain() && run.sequence() == open.sequence() ? null : open);
            }
        });
        unfinished.values().forEach(runs::add);
        // A line that was lost at first is written after later ones.
        agents.sort(Comparator.comparingDouble(RecordedAgent::time));
        recording = new Recording(agents, clouds, runs.inside(), runs.adjacent(), underWay, existingAgents());

        if (!unfinished.isEmpty() && period.include(Days.today())) {
            notes.add("Tasks that still wait or run count as far as they have come: " + Numbers.count(unfinished.size())
                    + ".");
        }
        LocalDate first = Recorder.get().kept().from();
        if (period.from().isBefore(first)) {
            incomplete.add("The record keeps no tasks from before " + first + ".");
        }
        if (runs.dropped() > 0) {
            incomplete.add("Only the latest " + Numbers.count(mostRuns, "run") + " are taken. Earlier ones left out: "
                    + Numbers.count(runs.dropped()) + ".");
        }
        // Only reading finds a damaged line.
        incomplete.addAll(RecordedUsage.caveats(period));
    }

    private static Set<String> existingAgents() {
        return Stream.concat(Stream.of(Jenkins.get()), Jenkins.get().getNodes().stream())
                .filter(node -> node.getNumExecutors() > 0)
                .map(AgentNames::of)
                .collect(Collectors.toSet());
    }
}
