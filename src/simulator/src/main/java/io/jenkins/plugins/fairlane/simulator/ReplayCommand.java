package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.DateOrder;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.simulator.files.Column;
import io.jenkins.plugins.fairlane.simulator.files.CsvLayout;
import io.jenkins.plugins.fairlane.simulator.files.PolicyFile;
import io.jenkins.plugins.fairlane.simulator.files.WorkloadFile;
import io.jenkins.plugins.fairlane.simulator.output.Table;
import io.jenkins.plugins.fairlane.simulator.output.TextOutput;
import io.jenkins.plugins.fairlane.simulator.report.Report;
import io.jenkins.plugins.fairlane.simulator.trial.Contender;
import io.jenkins.plugins.fairlane.simulator.trial.Groups;
import io.jenkins.plugins.fairlane.simulator.trial.Result;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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

    private final Streams streams;

    ReplayCommand(Streams streams) {
        this.streams = streams;
    }

    /**
     * Who is to run. The first one's schedule is shown in full.
     *
     * @param policies the workload under each policy, by name, on the farm that the flags ask for
     * @param unchanged the workload under the first policy, on its own farm
     */
    abstract List<Contender> contenders(Map<String, Scenario> policies, Scenario unchanged);

    abstract void printJson(List<Result> results, Schedule schedule, Writer out) throws IOException;

    @Override
    public Integer call() throws IOException {
        requireWritableReport();
        List<Contender> contenders = read();
        Contender first = contenders.get(0);
        Schedule schedule = run(contenders, 0);
        Groups groups = new Groups(schedule, first.scenario().tasks().size());
        List<Result> results = new ArrayList<>(List.of(Result.of(first.name(), schedule, groups)));
        for (int position = 1; position < contenders.size(); position++) {
            results.add(Result.of(contenders.get(position).name(), run(contenders, position), groups));
        }
        if (json) {
            printJson(results, schedule, streams.out());
        } else {
            TextOutput.print(results, schedule, streams.out());
        }
        streams.out().flush();
        if (report != null) {
            write(report, Report.page(String.valueOf(file.getFileName()), results, schedule));
        }
        return 0;
    }

    private List<Contender> read() {
        Map<String, Policy> policies = new LinkedHashMap<>();
        for (Path path : policyFiles) {
            String name = String.valueOf(path.getFileName());
            policies.put(policies.containsKey(name) ? path.toString() : name, PolicyFile.read(path, System.getenv()));
        }
        Scenario workload =
                WorkloadFile.read(file, new CsvLayout(headings, dateOrder), note -> streams.say(file + ": " + note));
        if (policies.isEmpty()) {
            policies.put("Fairlane", workload.policy());
        }
        Scenario unchanged = workload.under(policies.values().iterator().next());
        Scenario changed = agentChanges.applyTo(unchanged);
        if (WorkloadFile.isCsv(file) && changed.agents().isEmpty()) {
            throw new InvalidInputException(
                    file + ": a CSV file has no agents; give it some, such as with --add-agents 20");
        }
        if (changed.agents().isEmpty()
                && changed.clouds().isEmpty()
                && changed.tasks().isEmpty()) {
            streams.say(file + ": there are no agents and no tasks in it");
        }
        Map<String, Scenario> scenarios = new LinkedHashMap<>();
        policies.forEach((name, policy) -> scenarios.put(name, changed.under(policy)));
        try {
            scenarios.values().forEach(Scenario::requireKnownResources);
        } catch (InvalidInputException fault) {
            throw fault.in(file.toString());
        }
        return contenders(scenarios, unchanged);
    }

    private Schedule run(List<Contender> contenders, int position) {
        Contender contender = contenders.get(position);
        String title = "[" + (position + 1) + "/" + contenders.size() + "] " + Table.name(contender.name());
        try (Progress progress = new Progress(
                streams.terminal(), title, contender.scenario().tasks().size(), System::nanoTime)) {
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
        streams.say("wrote " + target);
    }
}
