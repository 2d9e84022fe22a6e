package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.DateOrder;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A workload in the format that its file's name says.
 *
 * @param headings the columns of a CSV file that are not known by a usual heading
 * @param dateOrder null to go by its dates themselves
 */
public record WorkloadFile(
        Path path, Map<Column, String> headings, @Nullable DateOrder dateOrder) {
    public boolean isCsv() {
        return TextFile.hasExtension(path, "csv") || TextFile.hasExtension(path, "tsv");
    }

    /** @param notes is told of whatever was left out */
    public Scenario read(Consumer<String> notes) {
        if (TextFile.hasExtension(path, "json")) {
            return TextFile.parse(path, JsonScenario::read);
        }
        if (isCsv()) {
            return TextFile.parse(path, file -> CsvLog.read(file, headings, dateOrder, notes));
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
