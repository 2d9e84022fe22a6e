package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.report.trial.Contenders;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Role;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import io.jenkins.plugins.fairlane.simulator.baseline.Baselines;
import io.jenkins.plugins.fairlane.simulator.output.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        sortOptions = false,
        description = "Sets policies beside what a recorded farm does today, stock Jenkins and six classic schedulers.")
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
                    "Also replay one more agent or resource where tasks wait, other executor counts and pods' requests, and the farm without its idle agents.")
    private boolean advice;

    @Override
    Trial trial(Setting setting) {
        Scenario workload = setting.workload();
        if (workload.isRecorded() || workload.otherPlugins().order() != null) {
            List<Contender> contenders = Contenders.of(workload, setting.drafts(), setting.changes());
            contenders.addAll(
                    boundsOf(contenders.get(0).name(), contenders.get(0).scenario()));
            contenders.addAll(Baselines.of(workload.under(setting.changed().policy())));
            return new Trial(workload, contenders, setting.notes(), advice);
        }
        List<String> notes = new ArrayList<>(setting.notes());
        List<Contender> contenders = setting.contenders();
        Scenario first = contenders.get(0).scenario();
        List<Contender> unchanged = onTheFarmAsItIs(setting);
        unchanged.stream().limit(1).forEach(contenders::add);
        contenders.addAll(boundsOf(setting.policies().keySet().iterator().next(), first));
        contenders.add(Contender.stock(Contender.STOCK, Role.STOCK, workload.under(first.policy())));
        contenders.addAll(Baselines.of(workload.under(first.policy())));
        unchanged.stream().skip(1).forEach(contenders::add);
        if (!unchanged.isEmpty()) {
            notes.add("Stock Jenkins, the other baselines and the rows marked unchanged run on the farm as it is.");
        }
        return new Trial(workload, contenders, notes, advice);
    }

    private List<Contender> boundsOf(String name, Scenario scenario) {
        return upperBounds.stream()
                .map(PolicyKeys.UPPER_BOUND.named("--upper-bounds")::parse)
                .filter(Objects::nonNull)
                .map(bound -> Baselines.backfilling(
                        name + ", upperBound " + bound,
                        scenario,
                        scenario.policy().backfill(),
                        bound))
                .toList();
    }

    /** Each policy without the flags' changes, if there are any. */
    private static List<Contender> onTheFarmAsItIs(Setting setting) {
        Scenario workload = setting.workload();
        boolean sameAgents = workload.agents().equals(setting.changed().agents());
        List<Contender> contenders = new ArrayList<>();
        if (!sameAgents || !workload.clouds().equals(setting.changed().clouds())) {
            setting.policies()
                    .forEach((name, policy) -> contenders.add(Contender.of(
                            name + (sameAgents ? ", caps unchanged" : ", agents unchanged"),
                            contenders.isEmpty() ? Role.AS_IS : Role.CHANGE,
                            workload.under(policy))));
        }
        return contenders;
    }

    @Override
    void printJson(Results results, Writer out) throws IOException {
        JsonOutput.comparison(results, out);
    }
}
