package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import io.jenkins.plugins.fairlane.simulator.output.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import picocli.CommandLine.Command;

@Command(
        name = "simulate",
        sortOptions = false,
        description = "Replays a workload under one policy. With --json, prints every run.")
final class SimulateCommand extends ReplayCommand {
    @Override
    Trial trial(Setting setting) {
        if (setting.policies().size() > 1) {
            throw new InvalidInputException("simulate takes one --policy; compare sets several side by side");
        }
        return new Trial(setting.workload(), setting.contenders(), setting.notes(), false);
    }

    @Override
    void printJson(Results results, Writer out) throws IOException {
        JsonOutput.simulation(results, out);
    }
}
