package io.jenkins.plugins.fairlane.soak;

import hudson.model.Node;
import hudson.tasks.Builder;
import hudson.tasks.Shell;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.testing.Load;
import java.io.IOException;
import java.util.List;

/** A job whose real process takes over half of a Linux agent's memory. Fairlane knows that only by measuring it. */
final class LargeBuilds {
    static final Recipe RECIPE = Recipe.plain("tools/large", Recipe.Kind.FREESTYLE, "linux", Wishes.NONE);

    /** One more than there are Linux agents. */
    static final int TOO_MANY = 8;

    private static final int AGENT_MB = 300;
    private static final int PROCESS_MB = 150;

    private LargeBuilds() {}

    static void limit(Node agent) throws IOException {
        MaxLoadProperty size = new MaxLoadProperty(null);
        size.setMemoryMb(String.valueOf(AGENT_MB));
        agent.getNodeProperties().add(size);
    }

    static Builder process() {
        return new Shell(Load.leftRunning(PROCESS_MB));
    }

    static boolean includes(Work work) {
        return work.recipe() == RECIPE;
    }

    static boolean overfills(Work work, List<Work> there) {
        return includes(work) && there.stream().anyMatch(LargeBuilds::includes);
    }

    /** Tasks of which nothing is known book a part of their agent too, so only an empty one must take it. */
    static boolean mayLackMemory(Work work, Node agent, List<Seat> seats) {
        return includes(work) && seats.stream().anyMatch(seat -> seat.agent().equals(agent.getNodeName()));
    }
}
