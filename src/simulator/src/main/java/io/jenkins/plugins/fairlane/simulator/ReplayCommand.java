package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.DateOrder;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.report.html.Report;
import io.jenkins.plugins.fairlane.report.text.Table;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.report.trial.FarmChanges;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Role;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import io.jenkins.plugins.fairlane.simulator.files.Column;
import io.jenkins.plugins.fairlane.simulator.files.PolicyFile;
import io.jenkins.plugins.fairlane.simulator.files.WorkloadFile;
import io.jenkins.plugins.fairlane.simulator.output.TextOutput;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** What {@code simulate} and {@code compare} share: they read a workload, run contenders and print the results. */
abstract class ReplayCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description = "A scenario (.json, .yaml), past jobs (.csv, .tsv) or a Standard Workload Format log (.swf).")
    private Path file = Path.of("");

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "A JCasC file, whose policy replaces the workload's own. compare takes several.")
    private List<Path> policyFiles = new ArrayList<>();

    @Mixin
    private AgentChanges agentChanges = new AgentChanges();

    @Option(
            names = "--column",
            paramLabel = "MEANING=HEADING",
            description =
                    "Name a CSV column: submit, duration, start, end, pipeline, job, build, stage, label, load, priority or estimate. Repeatable.")
    private Map<Column, String> headings = new EnumMap<>(Column.class);

    @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read CSV dates such as 01/02/2026.")
    private @Nullable DateOrder dateOrder;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write a self-contained HTML page.")
    private @Nullable Path report;

    @Option(names = "--json", description = "Print JSON instead of tables.")
    private boolean json;

    @ParentCommand
    private Main main;

    abstract Trial trial(Setting setting);

    abstract void printJson(Results results, Writer out) throws IOException;

    @Override
    public Integer call() throws IOException {
        requireWritableReport();
        Trial trial = trial(read());
        AtomicInteger begun = new AtomicInteger();
        Results results = trial.run(contender ->
                run(contender, begun.incrementAndGet(), trial.contenders().size()));
        if (json) {
            printJson(results, main.out);
        } else if (!trial.workload().tasks().isEmpty()) {
            TextOutput.print(results, main.out);
        }
        main.out.flush();
        if (report != null) {
            write(report, Report.page(String.valueOf(file.getFileName()), results));
        }
        return 0;
    }

    private Setting read() {
        Map<String, Policy> policies = new LinkedHashMap<>();
        for (Path path : policyFiles) {
            String name = String.valueOf(path.getFileName());
            policies.put(policies.containsKey(name) ? path.toString() : name, PolicyFile.read(path, System.getenv()));
        }
        List<String> notes = new ArrayList<>();
        WorkloadFile source = new WorkloadFile(file, headings, dateOrder);
        Scenario workload = source.read(note -> {
            main.say(file + ": " + note);
            notes.add(file.getFileName() + ": " + note);
        });
        Map<String, Policy> drafts = new LinkedHashMap<>(policies);
        if (policies.isEmpty()) {
            policies.put("Fairlane", workload.policy());
        }
        FarmChanges changes =
                agentChanges.applyTo(workload.under(policies.values().iterator().next()));
        Scenario changed = changes.scenario();
        if (source.isCsv() && changed.agents().isEmpty()) {
            throw new InvalidInputException(
                    file + ": a CSV file has no agents; give it some, such as with --add-agents 20");
        }
        if (changed.tasks().isEmpty()) {
            main.say(file + ": there are no tasks in it, so there is nothing to replay");
        }
        try {
            policies.values().forEach(policy -> changed.under(policy).requireKnownResources());
        } catch (InvalidInputException fault) {
            throw fault.in(file.toString());
        }
        if (workload.agents().isEmpty() && workload.clouds().isEmpty()) {
            // Its only farm is the one that the flags give it.
            return new Setting(changed.under(workload.policy()), new FarmChanges(changed), policies, drafts, notes);
        }
        if (!changes.isEmpty()) {
            notes.add(changes.note());
        }
        return new Setting(workload, changes, policies, drafts, notes);
    }

    /** @param number from 1; those beyond the rows are advice */
    private Schedule run(Contender contender, int number, int rows) {
        String title = (number > rows ? "" : "[" + number + "/" + rows + "] ") + Table.name(contender.name());
        try (Progress progress =
                new Progress(main.terminal, title, contender.scenario().tasks().size(), System::nanoTime)) {
            return contender.run(progress);
        }
    }

    /** Finds out before a long replay, not after it. */
    private void requireWritableReport() throws IOException {
        Path target = report;
        if (target == null) {
            return;
        }
        Path folder = target.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(target)) {
            throw new InvalidInputException("--report " + target + ": must be a file in a folder that exists");
        }
        for (Path input : Stream.concat(Stream.of(file), policyFiles.stream()).toList()) {
            if (Files.exists(target) && Files.exists(input) && Files.isSameFile(target, input)) {
                throw new InvalidInputException("--report " + target + ": that would overwrite an input");
            }
        }
    }

    private void write(Path target, String page) {
        try {
            Files.writeString(target, page);
        } catch (IOException fault) {
            throw new InvalidInputException("--report " + target + ": cannot be written: " + fault.getMessage());
        }
        main.say("wrote " + target);
    }

    /**
     * What the arguments ask for.
     *
     * @param workload on its own farm, and under its own policy
     * @param changes those that the flags ask for, under the first policy
     * @param policies by name: the drafts, or else the workload's own
     * @param drafts those from files
     */
    record Setting(
            Scenario workload,
            FarmChanges changes,
            Map<String, Policy> policies,
            Map<String, Policy> drafts,
            List<String> notes) {
        Scenario changed() {
            return changes.scenario();
        }

        /** Each policy on the changed farm, in a list that may be added to. */
        List<Contender> contenders() {
            List<Contender> contenders = new ArrayList<>();
            policies.forEach((name, policy) ->
                    contenders.add(Contender.of(name, Role.CHANGE, changed().under(policy))));
            return contenders;
        }
    }
}
