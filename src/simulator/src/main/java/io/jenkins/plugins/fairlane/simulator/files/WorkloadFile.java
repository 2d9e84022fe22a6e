package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import java.nio.file.Path;

/** Reads a workload in the format that its file's name says. */
public final class WorkloadFile {
    private WorkloadFile() {}

    public static Scenario read(Path path) {
        if (TextFile.hasExtension(path, "json")) {
            return TextFile.parse(path, JsonScenario::read);
        }
        return TextFile.parse(path, file -> ScenarioReader.read(YamlTree.read(file)));
    }
}
