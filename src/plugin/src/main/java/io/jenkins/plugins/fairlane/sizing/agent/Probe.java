package io.jenkins.plugins.fairlane.sizing.agent;

import com.sun.management.OperatingSystemMXBean;
import java.io.Serial;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.Set;
import jenkins.security.MasterToSlaveCallable;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The one call that Fairlane makes to an agent. */
@Restricted(NoExternalUse.class)
public final class Probe extends MasterToSlaveCallable<Reading, RuntimeException> {
    @Serial
    private static final long serialVersionUID = 1L;

    private final String connection;
    private final long number;
    private final String @Nullable [] marks;
    private final @Nullable String ending;
    private final boolean withIdleCpus;

    /**
     * @param number counts the connection's calls from 1
     * @param marks of all the tasks to measure from now on; null to measure nothing
     * @param ending the mark of a task whose last figures are wanted
     */
    public Probe(
            String connection,
            long number,
            @Nullable Set<String> marks,
            @Nullable String ending,
            boolean withIdleCpus) {
        this.connection = connection;
        this.number = number;
        this.marks = marks == null ? null : marks.toArray(String[]::new);
        this.ending = ending;
        this.withIdleCpus = withIdleCpus;
    }

    @Override
    public Reading call() {
        double idle = withIdleCpus ? idleCpus() : Double.NaN;
        if (marks == null || !"Linux".equals(System.getProperty("os.name"))) {
            Meter.close(connection);
            return new Reading(idle, null, Map.of());
        }
        return Meter.of(connection).read(number, Set.of(marks), ending, idle);
    }

    private static double idleCpus() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        double busy = system.getCpuLoad();
        return busy < 0 ? Double.NaN : (1 - busy) * system.getAvailableProcessors();
    }
}
