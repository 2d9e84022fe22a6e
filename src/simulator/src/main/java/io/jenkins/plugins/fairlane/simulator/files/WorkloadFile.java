package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a workload in the format that its file's name says. */
public final class WorkloadFile {
    private WorkloadFile() {}

    public static boolean isCsv(Path path) {
        return TextFile.hasExtension(path, "csv") || TextFile.hasExtension(path, "tsv");
    }

    /** @param notes is told of whatever was left out */
    public static Scenario read(Path path, CsvLayout layout, Consumer<String> notes) {
        if (TextFile.hasExtension(path, "json")) {
            return TextFile.parse(path, JsonScenario::read);
        }
        if (isCsv(path)) {
            return TextFile.parse(path, file -> CsvLog.read(file, layout, notes));
        }
        if (TextFile.hasExtension(path, "swf")) {
            // Old logs have comments in any encoding, and only their digits matter.
            return TextFile.parse(
                    path,
                    bytes -> new InputStreamReader(bytes, StandardCharsets.UTF_8),
                    file -> SwfLog.read(file, notes));
        }
        return TextFile.parse(path, file -> ScenarioReader.read(YamlTree.read(file)));
    }
}
