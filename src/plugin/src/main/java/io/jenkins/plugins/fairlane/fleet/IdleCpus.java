package io.jenkins.plugins.fairlane.fleet;

import com.sun.management.OperatingSystemMXBean;
import java.io.Serial;
import java.lang.management.ManagementFactory;
import jenkins.security.MasterToSlaveCallable;

/** Runs on an agent. Gives how many of its CPUs were idle since it was last asked; NaN if the system does not say. */
final class IdleCpus extends MasterToSlaveCallable<Double, RuntimeException> {
    @Serial
    private static final long serialVersionUID = 1L;

    @Override
    public Double call() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        double busy = system.getCpuLoad();
        return busy < 0 ? Double.NaN : (1 - busy) * system.getAvailableProcessors();
    }
}
