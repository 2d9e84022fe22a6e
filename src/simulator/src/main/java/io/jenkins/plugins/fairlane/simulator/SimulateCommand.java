package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.simulator.output.JsonOutput;
import io.jenkins.plugins.fairlane.simulator.trial.Contender;
import io.jenkins.plugins.fairlane.simulator.trial.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "simulate",
        sortOptions = false,
        description = "Replays a workload under one policy. With --json, prints every run.")
final class SimulateCommand extends ReplayCommand {
    SimulateCommand(Streams streams) {
        super(streams);
    }

    @Override
    List<Contender> contenders(Map<String, Scenario> policies, Scenario unchanged) {
        if (policies.size() > 1) {
            throw new InvalidInputException("simulate takes one --policy; compare sets several side by side");
        }
        return policies.entrySet().stream()
                .map(policy -> Contender.of(policy.getKey(), policy.getValue()))
                .toList();
    }

    @Override
    void printJson(List<Result> results, Schedule schedule, Writer out) throws IOException {
        JsonOutput.simulation(results.get(0), schedule, out);
    }
}
