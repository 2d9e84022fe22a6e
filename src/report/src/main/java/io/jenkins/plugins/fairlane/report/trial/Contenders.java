package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows that set a recorded farm, as it runs today, beside other policies and farms. For What if and the command alike. */
public final class Contenders {
    private static final String CHANGED = ", changed farm";

    private Contenders() {}

    /**
     * The most changed row comes first, and stock Jenkins last.
     *
     * @param drafts by name; each is tried as if it were enforced in every pool
     */
    public static List<Contender> of(Scenario workload, Map<String, Policy> drafts, FarmChanges changes) {
        boolean enforced = workload.policy().enforcedEverywhere();
        List<Contender> rows = new ArrayList<>();
        drafts.forEach((name, policy) -> rows.add(Contender.enforcing(name, Role.CHANGE, workload.under(policy))));
        if (drafts.isEmpty() && !enforced) {
            rows.add(Contender.enforcing("the saved policy, if enforced", Role.CHANGE, workload));
        }
        Contender today = today(workload);
        rows.add(today);
        List<Contender> contenders = new ArrayList<>();
        for (Contender row : rows) {
            if (!changes.isEmpty()) {
                contenders.add(row.changed(row.name() + CHANGED, changes.applyTo(row.scenario())));
            }
            contenders.add(row);
        }
        if (today.role() != Role.STOCK) {
            contenders.add(enforced ? Contender.stock(Contender.STOCK, Role.STOCK, workload) : stock(workload));
        }
        return contenders;
    }

    private static Contender today(Scenario workload) {
        if (workload.policy().enforcedAnywhere()) {
            return Contender.of("the policy in force", Role.AS_IS, workload);
        }
        return workload.otherPlugins().order() == null
                ? stock(workload)
                : Contender.sorter(Contender.SORTER, Role.AS_IS, workload);
    }

    private static Contender stock(Scenario workload) {
        return new Contender(Contender.STOCK, Role.STOCK, workload, new Stock(workload), true);
    }
}
