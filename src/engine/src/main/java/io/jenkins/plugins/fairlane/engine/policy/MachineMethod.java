package io.jenkins.plugins.fairlane.engine.policy;

/** How an agent is chosen among equally suitable ones. */
public enum MachineMethod {
    EXPECTED_WAIT,
    ROUNDROBIN,
    JOB_LOAD,
    ROUNDROBIN_JOBLOAD,
    CPU
}
