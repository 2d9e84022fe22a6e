package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Role;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import io.jenkins.plugins.fairlane.simulator.baseline.Baselines;
import io.jenkins.plugins.fairlane.simulator.output.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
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

    @Option(
            names = "--advice",
            description =
                    "Also replay one more agent or resource where tasks wait, and the farm without its idle agents.")
    private boolean advice;

    @Override
    Trial trial(Setting setting) {
        List<Contender> contenders = setting.contenders();
        String name = setting.policies().keySet().iterator().next();
        Scenario first = contenders.get(0).scenario();
        Scenario workload = setting.workload();
        boolean inForce = !setting.policies().containsValue(workload.policy())
                && workload.policy().enforced()
                && workload.tasks().stream().anyMatch(task -> task.recorded() != null);
        List<Contender> unchanged = onTheFarmAsItIs(setting, inForce ? Role.CHANGE : Role.AS_IS);
        unchanged.stream().limit(1).forEach(contenders::add);
        for (String text : upperBounds) {
            UpperBound bound = PolicyKeys.UPPER_BOUND.named("--upper-bounds").parse(text);
            if (bound != null) {
                contenders.add(Baselines.backfilling(
                        name + ", upperBound " + bound, first, first.policy().backfill(), bound));
            }
        }
        contenders.addAll(Baselines.of(workload.under(first.policy())));
        unchanged.stream().skip(1).forEach(contenders::add);
        if (inForce) {
            contenders.add(Contender.of("the policy in force", Role.AS_IS, workload));
        }
        List<String> notes = new ArrayList<>(setting.notes());
        if (!unchanged.isEmpty()) {
            notes.add("Stock Jenkins, the other baselines and the rows marked unchanged run on the farm as it is.");
        }
        return new Trial(workload, contenders, notes, advice);
    }

    /** Each policy without the flags' changes, if there are any. */
    private static List<Contender> onTheFarmAsItIs(Setting setting, Role roleOfFirst) {
        Scenario workload = setting.workload();
        boolean sameAgents = workload.agents().equals(setting.changed().agents());
        List<Contender> contenders = new ArrayList<>();
        if (!sameAgents || !workload.clouds().equals(setting.changed().clouds())) {
            setting.policies()
                    .forEach((name, policy) -> contenders.add(Contender.of(
                            name + (sameAgents ? ", caps unchanged" : ", agents unchanged"),
                            contenders.isEmpty() ? roleOfFirst : Role.CHANGE,
                            workload.under(policy))));
        }
        return contenders;
    }

    @Override
    void printJson(Results results, Writer out) throws IOException {
        JsonOutput.comparison(results, out);
    }
}
