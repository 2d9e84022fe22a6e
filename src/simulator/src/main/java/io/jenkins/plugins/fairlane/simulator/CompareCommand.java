package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.simulator.output.JsonOutput;
import io.jenkins.plugins.fairlane.simulator.trial.Contender;
import io.jenkins.plugins.fairlane.simulator.trial.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        sortOptions = false,
        description = "Sets policies beside stock Jenkins and six classic schedulers.")
final class CompareCommand extends ReplayCommand {
    @Option(
            names = "--upper-bounds",
            paramLabel = "BOUND",
            split = ",",
            description = "Also run the first policy with each of these values of upperBound, such as 0,5,20,10%%.")
    private List<String> upperBounds = new ArrayList<>();

    CompareCommand(Streams streams) {
        super(streams);
    }

    @Override
    List<Contender> contenders(Map<String, Scenario> policies, Scenario unchanged) {
        List<Contender> contenders = new ArrayList<>();
        policies.forEach((name, scenario) -> contenders.add(Contender.of(name, scenario)));
        String name = policies.keySet().iterator().next();
        Scenario first = contenders.get(0).scenario();
        if (!unchanged.agents().isEmpty() && !unchanged.agents().equals(first.agents())) {
            contenders.add(Contender.of(name + ", agents unchanged", unchanged));
        } else if (!unchanged.clouds().equals(first.clouds())) {
            contenders.add(Contender.of(name + ", caps unchanged", unchanged));
        }
        for (String text : upperBounds) {
            UpperBound bound = PolicyKeys.UPPER_BOUND.named("--upper-bounds").parse(text);
            if (bound != null) {
                contenders.add(Contender.backfilling(
                        name + ", upperBound " + bound, first, first.policy().backfill(), bound));
            }
        }
        contenders.addAll(Contender.baselines(first));
        return contenders;
    }

    @Override
    void printJson(List<Result> results, Schedule schedule, Writer out) throws IOException {
        JsonOutput.comparison(results, out);
    }
}
