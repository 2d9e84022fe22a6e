package io.jenkins.plugins.fairlane.whatif;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.recording.RecordedScenario;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.report.trial.Contenders;
import io.jenkins.plugins.fairlane.report.trial.FarmChanges;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What an administrator wants replayed.
 *
 * @param fields as they were typed into the form
 */
record Question(Map<String, String> fields, WhatIfPage.@Nullable Draft draft) {
    static final String TOTAL = "total:";
    static final String CAP = "cap:";

    /** Of the controller's heap. A run takes about a tenth of this while it is replayed. */
    private static final long HEAP_BYTES_PER_RUN = 20_000;

    private static final Key<Integer> AGENTS = new Key<>(
            "Agents",
            "a whole number, such as 5 or -2",
            text -> Keys.wholeNumber(text, -FarmChanges.MOST_AGENTS, FarmChanges.MOST_AGENTS));

    private static final Key<Integer> EXECUTORS = Keys.count("Executors of each", 1);

    Days period() {
        return Recorder.get().kept().changedTo(fields.get("from"), fields.get("to"));
    }

    /** Reads the record. */
    Trial trial() throws IOException {
        int mostRuns = (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_RUN);
        Scenario workload = RecordedScenario.of(
                period(), mostRuns, draft == null ? Set.of() : draft.policy().viewNames());
        if (workload.tasks().isEmpty()) {
            throw new InvalidInputException("the record has no task that ended in the period " + period() + ". "
                    + String.join(" ", workload.incomplete()));
        }
        FarmChanges changes = changes(draft == null ? workload : workload.under(draft.policy()));
        Map<String, Policy> drafts = new LinkedHashMap<>();
        if (packs()) {
            drafts.put("sizing pack", workload.policy().withSizing(Sizing.PACK));
        }
        if (draft != null) {
            drafts.put(draft.name(), draft.policy());
        }
        List<Contender> contenders = Contenders.of(workload, drafts, changes);
        return new Trial(workload, contenders, changes.isEmpty() ? List.of() : List.of(changes.note()), true);
    }

    private boolean packs() {
        return fields.containsKey("pack");
    }

    private FarmChanges changes(Scenario scenario) {
        FarmChanges changes = new FarmChanges(scenario);
        int agents = AGENTS.parseOr(fields.get("agents"), 0);
        String label = fields.getOrDefault("label", "").strip();
        if (agents > 0) {
            changes.addAgents(agents, label, null);
        } else if (agents < 0) {
            changes.removeAgents(-agents, label);
        }
        Integer executors = EXECUTORS.parse(fields.get("executors"));
        if (executors != null) {
            changes.setExecutors(executors, label);
        } else if (packs()) {
            changes.setExecutorsToPack(label);
        }
        each(TOTAL, "The total of ", 0, (name, total) -> changes.setTotal(name, total));
        each(CAP, "The cap of ", 1, (name, cap) -> changes.setCap(cap, name));
        return changes;
    }

    private void each(String prefix, String title, int least, BiConsumer<String, Integer> change) {
        fields.forEach((field, text) -> {
            if (field.startsWith(prefix)) {
                String name = field.substring(prefix.length());
                Optional.ofNullable(Keys.count(title + name, least).parse(text))
                        .ifPresent(count -> change.accept(name, count));
            }
        });
    }
}
