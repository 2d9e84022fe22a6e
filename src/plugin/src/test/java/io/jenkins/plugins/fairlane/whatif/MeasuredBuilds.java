package io.jenkins.plugins.fairlane.whatif;

import hudson.slaves.DumbSlave;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.ticket.Measured;
import java.util.List;

/** Four builds of ten minutes take turns on the only executor of an agent that has room for two. */
public final class MeasuredBuilds {
    private MeasuredBuilds() {}

    /** The figures are in terabytes, so that what this machine has in use does not count. */
    public static void record(TestFarm farm) throws Exception {
        DumbSlave agent = farm.agent("a1", 1, "linux");
        MaxLoadProperty size = new MaxLoadProperty(null);
        size.setCpus("4");
        size.setMemoryMb("8000000");
        agent.getNodeProperties().add(size);
        farm.rule().jenkins.updateNode(agent);
        for (String job : List.of("a", "b", "c", "d")) {
            farm.freestyle(job, "linux", "");
        }
        while (!farm.running().isEmpty()) {
            farm.advance(600);
            String task =
                    farm.report().snapshot().running().iterator().next().task().id();
            farm.report().tickets().get(task).measured(new Measured(600, 900, 3_000_000, true, false));
            farm.finish(farm.running().keySet().iterator().next());
        }
    }
}
